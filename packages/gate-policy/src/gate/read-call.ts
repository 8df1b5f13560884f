// A tool call, read by its host's profile: whether it waits for a judgment, and what it touches.
import { type Host, scopeIn } from "../hosts/host.ts";
import { asFields, type Fields, type ToolCall, valuesOf } from "../model/tool-call.ts";
import type { Scope } from "../model/words.ts";
import type { PendingCall } from "../rules/rule.ts";
import { isReadOnlyCommand } from "../shell/read-only-command.ts";

/** A tool call that is about to run. */
export interface AgentCall extends ToolCall {
  readonly id: string;
  /** The agent's folder, where that is not the workspace's own. */
  readonly cwd?: string | undefined;
}

/** A note or a device has an address, and is no file of the project's. */
const ADDRESS = /^\w+:\/\//;
const ABSOLUTE = /^(?:[/~]|[a-z]:[\\/])/i;

/** Whether there are values, and each is a text of this pattern. */
const allMatch = (values: readonly unknown[], pattern: string): boolean =>
  values.length > 0 && values.every((value) => typeof value === "string" && new RegExp(pattern).test(value));

/** The paths that an edit names, as they were written. A patch names its own, whatever its path says. */
function targetsOf(
  { tools, notes }: Host,
  name: string,
  input: unknown,
): Record<"named" | "moved" | "deleted", unknown[]> {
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

function deviceInput(content: unknown): Fields {
  try {
    return asFields(JSON.parse(String(content)));
  } catch {
    return {};
  }
}

function isFree(host: Host, name: string, input: Fields): boolean {
  const { devices, notes, freeActions, freeWithout } = host;
  if (host.freeTools.includes(name)) return true;
  const [unless, actions] = [freeWithout?.[name], freeActions?.tools[name]];
  if (typeof unless === "string") return input[unless] == null;
  // A tool reads only one of the fields, so a harmless word in another must not free the call.
  if (typeof actions === "string" && allMatch(valuesOf(input, freeActions?.fields), actions)) return true;
  const device =
    devices?.tool === name &&
    new RegExp(devices.path, "i").exec(String(input[devices.pathField]).trim())?.[1];
  if (device)
    return (
      devices.alwaysFree.includes(device) || isFree(host, device, deviceInput(input[devices.inputField]))
    );
  if (!notes || (!notes.writeTools.includes(name) && notes.patchTool?.name !== name)) return false;
  // A patch may move a note out into the project.
  const { named, moved } = targetsOf(host, name, input);
  return allMatch(named, notes.path) && !named.join().includes("..") && moved.length === 0;
}

/** Models fill in optional inputs with values that ask for nothing. */
const isUnset = (value: unknown): boolean =>
  value == null ||
  value === false ||
  value === "" ||
  (typeof value === "object" && Object.keys(value).length === 0);

/** Any other input, such as variables or a terminal, may change what the command does. */
function runsReadOnlyCommand({ tools }: Host, name: string, input: Fields): boolean {
  const tool = tools[name];
  if (tool?.does !== "shell" || tool.command === undefined) return false;
  const { [tool.command]: command, ...others } = input;
  const { harmlessInputs = ["description", "timeout"], rewrites } = tool;
  return (
    typeof command === "string" &&
    Object.entries(others).every(([field, value]) => harmlessInputs.includes(field) || isUnset(value)) &&
    !(rewrites && new RegExp(rewrites, "i").test(command)) &&
    isReadOnlyCommand(command)
  );
}

/** Whether `enforce` holds this call until the turn has a disposition. */
export function isGuardedIn(host: Host, { name, input }: ToolCall, scope: Scope): boolean {
  if (scopeIn(host, scope) === "core" && !host.coreTools.includes(name)) return false;
  if (isFree(host, name, asFields(input))) return false;
  return scope !== "changes" || !runsReadOnlyCommand(host, name, asFields(input));
}

/** The call in terms that name no host: its command, its folder and the files that it writes. */
export function pendingCallOf(host: Host, call: AgentCall): PendingCall {
  const { id, name, input } = call;
  const { does, command, cwd } = host.tools[name] ?? {};
  const textOf = (value: unknown): string => (typeof value === "string" ? value : "");
  const field = (key = ""): string | undefined => textOf(asFields(input)[key]) || undefined;
  const bare = (path: string): string =>
    host.aroundPaths ? path.trim().replace(new RegExp(host.aroundPaths, "g"), "") : path;
  const files = (targets: unknown[]): string[] =>
    targets
      .map(textOf)
      .map(bare)
      .filter((path) => path && !ADDRESS.test(path));
  const own = field(cwd);
  const { named = [], moved = [], deleted = [] } = does === "edit" ? targetsOf(host, name, input) : {};
  return {
    id,
    tool: name,
    input,
    command: field(command),
    cwd: own && call.cwd && !ABSOLUTE.test(own) ? `${call.cwd}/${own}` : (own ?? call.cwd),
    writes: files([...named, ...moved]),
    deletes: files(deleted),
    isFree: does === "delegate" || !isGuardedIn(host, call, "wide"),
  };
}
