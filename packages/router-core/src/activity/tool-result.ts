import type { HostProfile, ToolUse } from "../hosts/host-profile.ts";

/** A tool call that has run. */
export interface ToolResult {
  readonly tool: string;
  readonly input: Readonly<Record<string, unknown>>;
  /** What the agent was shown: text, or an object that holds it, such as `{ stdout, stderr, exitCode }`. */
  readonly output?: unknown;
  readonly isError?: boolean | undefined;
  /** The subagent that made the call. The main agent has no id. */
  readonly agent?: string | null | undefined;
  /** What an edit changed, as a unified diff, where the host has it. Its `@@` lines give a skipped test its place. */
  readonly diff?: string | undefined;
}

const COMMAND_FIELDS = ["command", "cmd", "script"];
const PATH_FIELDS = ["path", "file_path", "filePath", "file", "filename"];
const STATUS_FIELDS = ["exitCode", "exit_code", "returncode"];
const LEVELS_READ = 4;

const isText = (value: unknown): value is string => typeof value === "string";

/** What the profile says that a tool does. A profile that lists no tools leaves that to the tool's name and input. */
export function useOf({ tool, input }: ToolResult, tools: HostProfile["tools"]): ToolUse | undefined {
  if (Object.hasOwn(tools, tool)) return tools[tool];
  // Servers add tools that no profile can list.
  if (/_(?:write|edit)_file$/.test(tool)) return { does: "edit" };
  if (Object.keys(tools).length > 0) return undefined;
  if (/edit|write|patch|replace|create_?file/i.test(tool) && PATH_FIELDS.some((field) => field in input))
    return { does: "edit" };
  return /bash|shell|terminal|exec/i.test(tool) || COMMAND_FIELDS.some((field) => field in input)
    ? { does: "shell" }
    : undefined;
}

export const pathsOf = ({ input }: ToolResult, { paths = PATH_FIELDS }: ToolUse): string[] =>
  paths.flatMap((field) => input[field]).filter(isText);

/** The command line, from the field that the profile names, a usual one, or the only text there is. */
export function commandLineOf({ input }: ToolResult, { command = "command" }: ToolUse): string {
  const named = input[command] ?? COMMAND_FIELDS.map((field) => input[field]).find(Boolean);
  if (isText(named)) return named;
  if (Array.isArray(named))
    return named.map((word) => `'${String(word).replaceAll("'", "'\\''")}'`).join(" ");
  const [only = "", ...others] = Object.values(input).filter(isText);
  return others.length === 0 ? only : "";
}

/** All the text in an output, in order. */
export function textOf(output: unknown, levels = LEVELS_READ): string {
  if (isText(output)) return output;
  if (typeof output !== "object" || output === null || levels === 0 || ArrayBuffer.isView(output)) return "";
  return Object.entries(output)
    .flatMap(([key, value]) => (key === "type" ? [] : textOf(value, levels - 1) || []))
    .join("\n");
}

export function hasFailed({ isError, output }: ToolResult): boolean {
  if (isError || typeof output !== "object" || output === null) return isError === true;
  return Object.entries(output).some(([key, value]) => STATUS_FIELDS.includes(key) && Boolean(value));
}
