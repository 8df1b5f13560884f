import type { Scope } from "./config.ts";

export const JUDGE_TOOL = "jev-judge";

export interface ToolCall {
  readonly name: string;
  readonly input?: unknown;
}

type Input = Readonly<Record<string, unknown>>;

const CORE_TOOLS = new Set(["edit", "write", "bash", "ast_edit"]);
const READ_ONLY_TOOLS = new Set([
  JUDGE_TOOL,
  ...["read", "grep", "glob", "find", "ast_grep", "web_search", "recall", "reflect"],
  ...["ask", "todo", "think", "wait", "yield", "checkpoint"],
]);
const READ_ONLY_ACTIONS = new Map([
  [
    "lsp",
    /^(?:diagnostics|(?:type_)?definition|implementation|references|hover|symbols|status|capabilities)$/,
  ],
  [
    "debug",
    /^(?:output|threads|stack_trace|scopes|variables|disassemble|read_memory|loaded_sources|modules|sessions)$/,
  ],
  ["hub", /^(?:wait|inbox|list|jobs|cancel|ps|logs|describe)$/],
  ["github", /^(?:repo_view|file_read|search_\w+|run_watch)$/],
]);
/**
 * Once `ast_edit` has staged a change the host accepts nothing but one of these writes, and ends the run without it.
 * The staging is what the gate guards.
 */
const SETTLING_DEVICES = new Set(["resolve", "reject", "propose"]);

const asInput = (value: unknown): Input =>
  typeof value === "object" && value !== null ? (value as Input) : {};
const isNote = (path: unknown): boolean =>
  typeof path === "string" &&
  /^(?:local:\/\/|\[local:\/\/[^#\]]+(?:#[\dA-Fa-f]{4})?\]$)/.test(path) &&
  !path.includes("..");

function deviceInput(content: unknown): Input {
  try {
    return asInput(JSON.parse(String(content)));
  } catch {
    return {};
  }
}

/** A patch names its own targets, whatever `path` says, and may move a note out into the project. */
function editsOnlyNotes(input: Input): boolean {
  const patch = [input.input, input._input].filter((text) => typeof text === "string").join("\n");
  const named = Array.from(
    patch.matchAll(/^[ \t\uFEFF]*(?:\[|¶+|\*\*\* \w+ File: )(.*)/gm),
    (match) => match[1],
  );
  const nested = Array.isArray(input.edits)
    ? input.edits.flatMap((edit) => [asInput(edit).path, asInput(edit).rename])
    : [];
  const targets = [input.path, input.paths, input.rename, ...nested, ...named]
    .flat()
    .filter((path) => path != null);
  return targets.length > 0 && targets.every(isNote) && !/^[ \t]*(?:MV\b|\*\*\* Move)/im.test(patch);
}

function isReadOnly(name: string, input: Input): boolean {
  if (READ_ONLY_TOOLS.has(name)) return true;
  if (name === "edit") return editsOnlyNotes(input);
  if (name === "write") {
    const device = /^xd:\/\/([^/?#]+)$/i.exec(String(input.path).trim())?.[1];
    return device
      ? SETTLING_DEVICES.has(device) || isReadOnly(device, deviceInput(input.content))
      : isNote(input.path);
  }
  // Each of these tools reads one of the two fields, so a harmless word in the other must not free the call.
  const actions = [input.action, input.op].filter((action) => action != null);
  const pattern = READ_ONLY_ACTIONS.get(name);
  return (
    pattern !== undefined && actions.length > 0 && actions.every((action) => pattern.test(String(action)))
  );
}

/** Whether `enforce` holds this call until the turn has a disposition. The names are OMP's. */
export function isGuarded({ name, input }: ToolCall, scope: Scope): boolean {
  return (scope === "wide" || CORE_TOOLS.has(name)) && !isReadOnly(name, asInput(input));
}
