// Most of a transcript is thinking, second copies of results, and rows of no use here. Inside a JSON string every quote
// is escaped, so a mark with a bare quote in it can only match the row's own structure.
import type { Row } from "./entry.ts";

const HEAD_BYTES = 640;
const TAIL_BYTES = 1280;

const SCALARS = String.raw`(?:"\w+":(?:"[^"]*"|\w+),)`;
const OPENING = String.raw`^\{"parentUuid":(?:"[^"]*"|null),"isSidechain":(true|false),${SCALARS}*?`;

const NO_USE = new RegExp(
  String.raw`^\{${SCALARS}*?(?:"type":"(?!(?:user|assistant|system|attachment|progress|cost-state)")` +
    String.raw`|"type":"system","subtype":"(?!compact_boundary|informational)` +
    String.raw`|"type":"progress","data":\{"type":"(?!agent_progress)` +
    String.raw`|"attachment":\{"type":"(?!queued_command|hook_additional_context))`,
);
const RESULT = new RegExp(
  String.raw`${OPENING}"type":"user","message":\{"role":"user","content":(?=\[\{(?:"tool_use_id":"[^"]*",)?"type":"tool_result")`,
);
const RESULT_END = Buffer.from(']},"uuid":"');
const AFTER_RESULT = /^\]\},"uuid":"[^"]*","timestamp":"([^"]*)"(?!,"toolUseResult":\{"task":)/;
const ANSWER = new RegExp(
  String.raw`${OPENING}"message":\{"model":"([\w./:<>-]*)","id":"([\w-]*)","type":"message","role":"assistant","content":(?=\[)`,
);
const TOOL_USE = Buffer.from('"tool_use"');
const AFTER_ANSWER =
  /^\],"stop_reason":[^{]*"usage":\{"input_tokens":(\d+),"cache_creation_input_tokens":(\d+),"cache_read_input_tokens":(\d+),(?:"cache_creation":\{[^{}]*\},)?"output_tokens":(\d+)[,}].*?"type":"assistant","uuid":"([^"]*)","timestamp":"([^"]*)"/;

/** The value of a field that holds plain ASCII, such as an id. */
function fieldIn(text: string, mark: string): string | undefined {
  const at = text.indexOf(mark);
  return at < 0 ? undefined : text.slice(at + mark.length, text.indexOf('"', at + mark.length));
}

/** A subagent's row is skimmed only if its id comes before its message. */
function whoseRow([opening, isSidechain]: RegExpExecArray): { agentId: string | undefined } | undefined {
  const agentId = isSidechain === "true" ? fieldIn(opening, '"agentId":"') : undefined;
  return isSidechain === "true" && !agentId ? undefined : { agentId };
}

function skimResult(line: Buffer, opening: RegExpExecArray): Row | undefined {
  const whose = whoseRow(opening);
  const end = line.indexOf(RESULT_END, opening[0].length);
  const after = end < 0 ? null : AFTER_RESULT.exec(line.toString("latin1", end, end + 160));
  if (!whose || !after) return undefined;
  return {
    type: "user",
    isSidechain: whose.agentId !== undefined,
    agentId: whose.agentId,
    timestamp: after[1],
    message: { content: JSON.parse(line.toString("utf8", opening[0].length, end + 1)) },
  };
}

function skimAnswer(line: Buffer, opening: RegExpExecArray): Row | undefined {
  const whose = whoseRow(opening);
  const lastBytes = line.toString("latin1", Math.max(0, line.length - TAIL_BYTES));
  const tail = lastBytes.slice(Math.max(0, lastBytes.lastIndexOf('],"stop_reason":')));
  const after = AFTER_ANSWER.exec(tail);
  if (!whose || !after || tail.includes("advisor_message")) return undefined;
  const [, , model, id] = opening;
  const [
    ,
    input_tokens,
    cache_creation_input_tokens,
    cache_read_input_tokens,
    output_tokens,
    uuid,
    timestamp,
  ] = after;
  const blocks = line.subarray(opening[0].length, line.length - tail.length + 1);
  return {
    type: "assistant",
    isSidechain: whose.agentId !== undefined,
    agentId: whose.agentId,
    timestamp,
    uuid,
    requestId: fieldIn(tail, '"requestId":"'),
    effort: fieldIn(tail, '"effort":"'),
    message: {
      model,
      id,
      content: blocks.includes(TOOL_USE) ? JSON.parse(blocks.toString()) : [],
      usage: { input_tokens, cache_creation_input_tokens, cache_read_input_tokens, output_tokens },
    },
  };
}

export function skimClaudeCode(line: Buffer): Row | undefined {
  const head = line.toString("latin1", 0, HEAD_BYTES);
  try {
    const answer = ANSWER.exec(head);
    if (answer) return skimAnswer(line, answer);
    const result = RESULT.exec(head);
    if (result) return skimResult(line, result);
  } catch {
    return undefined;
  }
  return NO_USE.test(head) ? {} : undefined;
}
