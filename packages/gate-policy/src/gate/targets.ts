import type { Host } from "../hosts/resolve-host.ts";
import { asFields, type ToolCall, valuesOf } from "../model/tool-call.ts";

/** The paths that an edit names, as they were written. */
export interface Targets {
  readonly named: readonly unknown[];
  /** Where a patch moves files to. */
  readonly moved: readonly unknown[];
  readonly deleted: readonly unknown[];
}

/** A patch names its own targets, whatever its path says. */
export function targetsOf({ tools, notes }: Host, { name, input }: ToolCall): Targets {
  const named = valuesOf(input, tools[name]?.paths).flat();
  const [moved, deleted]: [unknown[], unknown[]] = [[], []];
  if (notes?.patchTool?.name !== name) return { named, moved, deleted };

  const { edits, textFields, ...patterns } = notes.patchTool;
  for (const edit of [asFields(input)[edits.field]].flat()) {
    if (asFields(edit).op === "delete") deleted.push(named[0]);
    named.push(...valuesOf(edit, edits.paths));
  }
  const [target, move] = [new RegExp(patterns.target), new RegExp(patterns.move, "i")];
  const deletion = patterns.deletion ? new RegExp(patterns.deletion) : undefined;
  for (const line of valuesOf(input, textFields)
    .join("\n")
    .split(/\r\n?|\n/)) {
    named.push(...(target.exec(line)?.slice(1) ?? []));
    moved.push(...(move.exec(line)?.slice(1) ?? []));
    if (deletion?.test(line)) deleted.push(named.at(-1));
  }
  return { named, moved, deleted };
}
