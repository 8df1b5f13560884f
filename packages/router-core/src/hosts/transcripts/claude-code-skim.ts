// Most of a transcript is thinking, files that were read, second copies of results, and rows of no use here. Inside a
// JSON string every quote is escaped, so a mark with a bare quote in it can only match the row's own structure.
import { type Answer, callsIn, type Result, resultsIn } from "./claude-code-rows.ts";
import { asCount } from "./rows.ts";

const HEAD_BYTES = 512;

const pattern = (...parts: RegExp[]): RegExp => new RegExp(parts.map(({ source }) => source).join(""));
const anyOf = (...parts: RegExp[]): RegExp =>
  new RegExp(`(?:${parts.map(({ source }) => source).join("|")})`);

const PLAIN_FIELDS = /(?:"(?!type")\w+":(?:"[^"]*"|\w+),)*/;

/** The start of an answer, of a result, or of a row of no use. */
const OPENING = pattern(
  /^\{(?:"parentUuid":(?:"[^"]*"|null),"isSidechain":(true|false),)?/,
  PLAIN_FIELDS,
  anyOf(
    /"message":\{"model":"([\w./:<>-]*)","id":"([\w-]+)","type":"message","role":"assistant","content":(?=\[(\{"type":"(?:text|thinking)")?)/,
    /"type":"(user)","message":\{"role":"user","content":(?=\[\{(?:"tool_use_id":"([\w-]+)","type":"tool_result","content":"|(?:"tool_use_id":"[^"]*",)?"type":"tool_result"))/,
    /"type":"(?!(?:user|assistant|system|attachment|progress|cost-state)")/,
    /"type":"system","subtype":"(?!compact_boundary|informational)/,
    /"type":"progress","data":\{"type":"(?!agent_progress)/,
    /"attachment":\{"type":"(?!queued_command|hook_additional_context)/,
  ),
);
const AGENT_ID = /"agentId":"([\w-]+)"/;
const NEXT_BLOCK = Buffer.from('},{"');

const BEFORE_TEXT = '[{"tool_use_id":"","type":"tool_result","content":"'.length;
const RESULT_END = Buffer.from(']},"uuid":"');
/** The host's own record of a result follows it. Only that of a new task is needed. */
const AFTER_RESULT =
  /("(?:,"is_error":false)?\})?\]\},"uuid":"[^"]*","timestamp":"([^"]*)"(?!,"toolUseResult":\{"task":)/;

const ANSWER_END = Buffer.from('],"stop_reason":');
const AFTER_ANSWER = pattern(
  /^\],"stop_reason":[^{]*"usage":\{"input_tokens":(\d+),"cache_creation_input_tokens":(\d+),/,
  /"cache_read_input_tokens":(\d+),(?:"cache_creation":\{[^{}]*\},)?"output_tokens":(\d+)[^}]*\}(?:[^}]*\})*?,/,
  /(?:"requestId":"([\w-]+)",)?/,
  PLAIN_FIELDS,
  /"type":"assistant","uuid":"([\w-]+)","timestamp":"([^"]*)"(?:.*?"effort":"(\w+)")?/,
);
const ADVISOR = /advisor_message/;
const ADVISOR_OR_REQUEST = /advisor_message|"requestId"/;
const NO_CALLS: Answer["calls"] = [];
const NO_ADVISORS: Answer["advisors"] = [];
const NO_USE: Result[] = [];

const isOneBlock = (line: Buffer, start: number, end: number): boolean =>
  !line.subarray(start, end).includes(NEXT_BLOCK);

function skimResults(line: Buffer, start: number, agent?: string, callId?: string): Result[] | undefined {
  const end = line.indexOf(RESULT_END, start);
  const after = end < 0 ? null : AFTER_RESULT.exec(line.toString("latin1", end - 20, end + 140));
  if (!after) return undefined;
  const { 1: closing, 2: timestamp } = after;
  if (!callId || !closing || !isOneBlock(line, start, end))
    return resultsIn(JSON.parse(line.toString("utf8", start, end + 1)), agent, timestamp);
  const size = end - start - BEFORE_TEXT - callId.length - closing.length;
  const output = (): string => JSON.parse(line.toString("utf8", start + 1, end)).content;
  return [{ agent, timestamp, callId, isError: false, size, output }];
}

function skimAnswer(line: Buffer, opening: RegExpExecArray, agent?: string): Answer | undefined {
  const start = opening[0].length;
  const end = line.lastIndexOf(ANSWER_END);
  const tail = end < start ? "" : line.toString("latin1", end);
  const after = AFTER_ANSWER.exec(tail);
  if (!after || (after[5] ? ADVISOR : ADVISOR_OR_REQUEST).test(tail)) return undefined;
  const isProse = opening[4] !== undefined && isOneBlock(line, start, end);
  const cached = asCount(Number(after[3]));
  const input = asCount(Number(after[1])) + asCount(Number(after[2])) + cached;
  return {
    agent,
    timestamp: after[7],
    model: opening[2],
    messageId: opening[3],
    rowId: after[6],
    requestId: after[5],
    effort: after[8],
    usage: { input, cached, output: asCount(Number(after[4])) },
    calls: isProse ? NO_CALLS : callsIn(JSON.parse(line.toString("utf8", start, end + 1))),
    advisors: NO_ADVISORS,
  };
}

/** Undefined for a line that must be parsed whole. A row of no use is one with no results. */
export function skimClaudeCode(line: Buffer): Answer | Result[] | undefined {
  const opening = OPENING.exec(line.toString("latin1", 0, HEAD_BYTES));
  if (!opening) return undefined;
  const { 0: head, 1: isSidechain, 3: messageId, 5: user, 6: callId } = opening;
  // A name that the head cuts short would pass for one of no use.
  if (!messageId && !user) return head.length < HEAD_BYTES - 32 ? NO_USE : undefined;
  const agent = isSidechain === "true" ? AGENT_ID.exec(head)?.[1] : undefined;
  if (isSidechain !== "false" && !agent) return undefined;
  return messageId ? skimAnswer(line, opening, agent) : skimResults(line, head.length, agent, callId);
}
