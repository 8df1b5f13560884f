// Most of a transcript is thinking, files that were read, second copies of results, and rows of no use here. Inside a
// JSON string every quote is escaped, so a mark with a bare quote in it can only match the row's own structure.
import type { Row } from "./entry.ts";

const HEAD_BYTES = 512;

const pattern = (...parts: RegExp[]): RegExp => new RegExp(parts.map(({ source }) => source).join(""));
const anyOf = (...parts: RegExp[]): RegExp =>
  new RegExp(`(?:${parts.map(({ source }) => source).join("|")})`);

/** The plain fields with which a row begins, and then the start of an answer, of a result, or of a row of no use. */
const OPENING = pattern(
  /^\{(?:"parentUuid":(?:"[^"]*"|null),"isSidechain":(true|false),)?/,
  /(?:"(?!type")\w+":(?:"[^"]*"|\w+),)*/,
  anyOf(
    /"message":\{"model":"([\w./:<>-]*)","id":"([\w-]+)","type":"message","role":"assistant","content":(?=\[)/,
    /"type":"(user)","message":\{"role":"user","content":(?=\[\{(?:"tool_use_id":"([\w-]+)","type":"tool_result","content":"|(?:"tool_use_id":"[^"]*",)?"type":"tool_result"))/,
    /"type":"(?!(?:user|assistant|system|attachment|progress|cost-state)")/,
    /"type":"system","subtype":"(?!compact_boundary|informational)/,
    /"type":"progress","data":\{"type":"(?!agent_progress)/,
    /"attachment":\{"type":"(?!queued_command|hook_additional_context)/,
  ),
);
const AGENT_ID = /"agentId":"([\w-]+)"/;

const BEFORE_TEXT = '[{"tool_use_id":"","type":"tool_result","content":'.length;
const NEXT_RESULT = Buffer.from('"tool_use_id"');
const RESULT_END = Buffer.from(']},"uuid":"');
/** The host's own record of a result follows it. Only that of a new task is needed. */
const AFTER_RESULT =
  /("(?:,"is_error":false)?\})?\]\},"uuid":"[^"]*","timestamp":"([^"]*)"(?!,"toolUseResult":\{"task":)/;

const ANSWER_END = Buffer.from('],"stop_reason":');
const TOOL_USE = Buffer.from('"tool_use"');
const AFTER_ANSWER = pattern(
  /^\],"stop_reason":[^{]*"usage":\{"input_tokens":(\d+),"cache_creation_input_tokens":(\d+),/,
  /"cache_read_input_tokens":(\d+),(?:"cache_creation":\{[^{}]*\},)?"output_tokens":(\d+)[,}]/,
);
const ANSWERS_IDS =
  /^(?:"requestId":"([\w-]+)",(?:"(?!type")\w+":(?:"[^"]*"|\w+),)*)?"type":"assistant","uuid":"([\w-]+)","timestamp":"([^"]*)"/;
const EFFORT = /"effort":"(\w+)"/;

const NO_USE: Row = {};

/** Every skimmed row has the same fields, which keeps the reader quick. */
function rowOf(
  type: string,
  agentId: unknown,
  timestamp: unknown,
  message: Row,
  uuid?: unknown,
  requestId?: unknown,
  effort?: unknown,
): Row {
  return { type, isSidechain: agentId !== undefined, agentId, timestamp, message, uuid, requestId, effort };
}

function skimResult(
  line: Buffer,
  start: number,
  agentId: unknown,
  callId: string | undefined,
): Row | undefined {
  const end = line.indexOf(RESULT_END, start);
  const [, closing, timestamp] =
    (end > 0 && AFTER_RESULT.exec(line.toString("latin1", end - 20, end + 140))) || [];
  if (!timestamp) return undefined;
  // A plain text stays packed, since only a shell's is ever read.
  const packed =
    callId && closing && line.subarray(start + BEFORE_TEXT + callId.length, end - closing.length + 1);
  const content =
    packed && !packed.includes(NEXT_RESULT)
      ? [{ tool_use_id: callId, type: "tool_result", packed }]
      : JSON.parse(line.toString("utf8", start, end + 1));
  return rowOf("user", agentId, timestamp, { content });
}

function skimAnswer(
  line: Buffer,
  start: number,
  agentId: unknown,
  model: unknown,
  id: string,
): Row | undefined {
  const end = line.lastIndexOf(ANSWER_END);
  if (end < start) return undefined;
  const tail = line.toString("latin1", end);
  const counts = AFTER_ANSWER.exec(tail);
  const idsAt = tail.indexOf('"requestId":');
  const envelope = tail.slice(idsAt < 0 ? tail.indexOf('"type":"assistant"') : idsAt);
  const ids = ANSWERS_IDS.exec(envelope);
  if (!counts || !ids || tail.includes("advisor_message")) return undefined;

  const blocks = line.subarray(start, end + 1);
  const content = blocks.includes(TOOL_USE) ? JSON.parse(blocks.toString()) : [];
  const usage = {
    input_tokens: Number(counts[1]),
    cache_creation_input_tokens: Number(counts[2]),
    cache_read_input_tokens: Number(counts[3]),
    output_tokens: Number(counts[4]),
  };
  return rowOf(
    "assistant",
    agentId,
    ids[3],
    { model, id, content, usage },
    ids[2],
    ids[1],
    EFFORT.exec(envelope)?.[1],
  );
}

export function skimClaudeCode(line: Buffer): Row | undefined {
  const opening = OPENING.exec(line.toString("latin1", 0, HEAD_BYTES));
  if (!opening) return undefined;
  const [head, isSidechain, model, messageId, user, callId] = opening;
  // A name that the head cuts short would pass for one of no use.
  if (!messageId && !user) return head.length < HEAD_BYTES - 32 ? NO_USE : undefined;
  const agentId = isSidechain === "true" ? AGENT_ID.exec(head)?.[1] : undefined;
  if (isSidechain !== "false" && !agentId) return undefined;
  try {
    return messageId
      ? skimAnswer(line, head.length, agentId, model, messageId)
      : skimResult(line, head.length, agentId, callId);
  } catch {
    return undefined;
  }
}
