import type { Host } from "../hosts/resolve-host.ts";
import { asFields, type ToolCall } from "../model/tool-call.ts";
import type { PendingCall } from "../rules/rule.ts";
import { isGuardedIn } from "./guarded-calls.ts";
import { targetsOf } from "./targets.ts";

/** A tool call that is about to run. */
export interface AgentCall extends ToolCall {
  readonly id: string;
  /** The agent's folder, where that is not the workspace's own. */
  readonly cwd?: string | undefined;
}

/** A note or a device has an address, and is no file of the project's. */
const ADDRESS = /^\w+:\/\//;
const ABSOLUTE = /^(?:[/~]|[a-z]:[\\/])/i;

const textOf = (value: unknown): string | undefined => (typeof value === "string" && value) || undefined;

function filesAmong({ aroundPaths }: Host, targets: readonly unknown[]): string[] {
  const bare = (path: string): string =>
    aroundPaths ? path.trim().replace(new RegExp(aroundPaths, "g"), "") : path;
  return targets.map((target) => bare(textOf(target) ?? "")).filter((path) => path && !ADDRESS.test(path));
}

/** The call in terms that name no host: its command, its folder and the files that it writes. */
export function pendingCallOf(host: Host, call: AgentCall): PendingCall {
  const { id, name, input } = call;
  const { does, command, cwd } = host.tools[name] ?? {};
  const field = (key: string | undefined): string | undefined =>
    key ? textOf(asFields(input)[key]) : undefined;
  const own = field(cwd);
  const { named = [], moved = [], deleted = [] } = does === "edit" ? targetsOf(host, call) : {};
  return {
    id,
    tool: name,
    input,
    command: field(command),
    cwd: own && call.cwd && !ABSOLUTE.test(own) ? `${call.cwd}/${own}` : (own ?? call.cwd),
    writes: filesAmong(host, [...named, ...moved]),
    deletes: filesAmong(host, deleted),
    isFree: does === "delegate" || !isGuardedIn(host, call, "wide"),
  };
}
