import type { Call } from "../shell/call.ts";
import { readOptions, textOf } from "../shell/call.ts";
import { isLiteral, resolvePath, splitPattern, toRegExp } from "../shell/pattern.ts";
import { traceCommand } from "../shell/trace.ts";
import type { Change } from "./change.ts";
import { changesOf } from "./changes.ts";
import type { Disk } from "./disk.ts";

/** Real paths. */
export interface Folders {
  readonly project: string;
  readonly cwd: string;
  readonly home: string | undefined;
  readonly temp: string;
}

/** A change's target by its real path, and as it was spelled. */
export type Located = Change & { readonly spelled: string };

/** After a `cd` that fails, the rest of a command runs where it was. Gives the changes anew if one would. */
export async function checkFolders(
  command: string,
  calls: readonly Call[],
  disk: Disk,
  folders: Folders,
): Promise<Change[] | undefined> {
  const entered = calls
    .filter(({ program }) => program === "cd" || program === "pushd")
    .map(({ cwd, args }) => resolvePath(cwd, textOf(readOptions(args).operands[0])))
    .filter(isLiteral);
  const facts = await Promise.all(entered.map(disk.stat));
  const missing = new Set(entered.filter((_, at) => facts[at]?.kind !== "dir"));
  return missing.size > 0 ? changesOf(traceCommand(command, { ...folders, missing })) : undefined;
}

/** Follows links. A target that could be anywhere is sought in the repository that the command starts in. */
export async function locate(change: Change, disk: Disk, { cwd, project }: Folders): Promise<Located> {
  const { target, does } = change;
  const followsLink = target.followsLink || target.isRepository || !/^(?:delete|move|discard)$/.test(does);
  const real = target.base
    ? await disk.realPath(target.base, followsLink)
    : ((await disk.rootOf(cwd)) ?? project);
  const isWhole = target.isRepository && (!target.rest || !target.base);
  const placed = isWhole
    ? { base: (await disk.rootOf(real)) ?? real, rest: "", pattern: toRegExp("") }
    : { base: real };
  // An edit tool that is given a folder may change any file in it.
  const isEdit = does === "write" && change.call.args.length === 0 && !change.call.input;
  const isDeep = target.isDeep || (isEdit && (await disk.stat(target.base))?.kind === "dir" && !target.rest);
  const to = change.to?.map(async (path) => {
    const [folder, rest] = splitPattern(path);
    return folder ? resolvePath(await disk.realPath(folder, true), rest) : path;
  });
  return {
    ...change,
    to: to && (await Promise.all(to)),
    spelled: target.base || real,
    target: { ...target, ...placed, isDeep },
  };
}
