import { readJsonLine } from "@evenhand/ledger";
import type { Found, Row } from "./entry.ts";
import { asRow, asText, type Call, createWaiting, textOf } from "./rows.ts";

const HEADER =
  /^(?:Command: [\s\S]*?\n(?=Chunk ID: ))?((?:(?:Chunk ID|Wall time|Exit code|Process|Original token count|Total output lines)\b.*\n)+)Output:\n?/;
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;
const RUNNING_OUTPUT_KEPT = 100_000;

function parseObject(text: unknown): Row {
  const parsed = typeof text === "string" && text.startsWith("{") ? readJsonLine(text, 1) : undefined;
  return asRow(parsed && "value" in parsed ? parsed.value : undefined);
}

/** `["bash", "-lc", script]` is the script. */
function commandOf(command: unknown): string {
  if (!Array.isArray(command)) return asText(command) ?? "";
  const words = command.flatMap((word) => asText(word) ?? []);
  return /^-(?:l?c|Command)$/.test(words.at(-2) ?? "") ? (words.at(-1) ?? "") : words.join(" ");
}

function callOf({ type, name, arguments: text, input, action }: Row): Call {
  const fields = type === "local_shell_call" ? asRow(action) : parseObject(text);
  const command = fields.cmd ?? fields.command;
  if (command !== undefined && name !== "apply_patch")
    return { tool: "shell", input: { command: commandOf(command) } };
  return { tool: asText(name) ?? "", input: input === undefined ? fields : { input } };
}

/** The exit code comes in a header of text or, from older versions, in JSON. */
function readOutput(stored: unknown): { output: string; isError: boolean; process: string | undefined } {
  const text = textOf(stored);
  const { output, metadata } = parseObject(text);
  if (typeof output === "string" && metadata)
    return { output, isError: Boolean(asRow(metadata).exit_code), process: undefined };
  const [whole = "", header = ""] = HEADER.exec(text) ?? [];
  return {
    output: text.slice(whole.length),
    isError:
      /(?:Exit code:|exited with code) -?[1-9]/.test(header) ||
      text.startsWith("apply_patch verification failed"),
    process: /running with session ID (\d+)/.exec(header)?.[1],
  };
}

const edits = (id: string | undefined, paths: readonly string[], isError: boolean): Found[] =>
  paths.map((path, index) => ({
    type: "tool-result",
    tool: "apply_patch",
    input: { path },
    output: "",
    isError,
    id: id && `${id} ${index}`,
  }));

/** Newer versions also record what really ran, which is all there is to read of a tool called from a script. */
export function resultsOfItem(item: Row): Found[] {
  const [id, isError] = [asText(item.id), item.status !== "completed"];
  if (item.type === "FileChange") return edits(id, Object.keys(asRow(item.changes)), isError);
  if (item.type !== "CommandExecution") return [];
  const input = { command: commandOf(item.command) };
  return [{ type: "tool-result", tool: "shell", input, output: textOf(item.aggregated_output), isError, id }];
}

/** Pairs calls with their outputs. A result has its call's id, as an item has, so that the two count once. */
export function followCalls(): (payload: Row) => Found[] {
  const calls = createWaiting<Call>();
  const running = createWaiting<Call & { id: string | undefined; output: string }>();
  return (payload) => {
    const [type = "", id] = [asText(payload.type), asText(payload.call_id)];
    if (type.endsWith("_call")) calls.put(id, callOf(payload));
    const call = type.endsWith("_call_output") ? calls.take(id) : undefined;
    if (!call) return [];
    const { output, isError, process } = readOutput(payload.output);
    if (call.tool === "apply_patch")
      return edits(
        id,
        Array.from(textOf(call.input.input).matchAll(PATCHED_FILE), ([, path = ""]) => path),
        isError,
      );

    // A slow command's output arrives in the results of later calls, which wait for it.
    const begun =
      call.tool === "write_stdin" ? running.take(textOf(JSON.stringify(call.input.session_id))) : undefined;
    const whole = begun ? { ...begun, output: begun.output + output } : { ...call, id, output };
    if (process === undefined) return [{ type: "tool-result", ...whole, isError }];
    running.put(process, { ...whole, output: whole.output.slice(-RUNNING_OUTPUT_KEPT) });
    return [];
  };
}
