// Most of a transcript is thinking, files that were read, second copies of results, and rows of no use here. Inside a
// JSON string every quote is escaped, so a mark with a bare quote in it can only match the row's own structure.
import { type Answer, callsIn, isInputRead, type Result, resultsIn } from "./claude-code-rows.ts";
import { asCount, textOf } from "./rows.ts";

const HEAD_BYTES = 640;
const TAIL_BYTES = 1024;

const pattern = (...parts: RegExp[]): RegExp => new RegExp(parts.map(({ source }) => source).join(""));
const anyOf = (...parts: RegExp[]): RegExp =>
  new RegExp(`(?:${parts.map(({ source }) => source).join("|")})`);

const PLAIN_FIELDS = /(?:"(?!type")\w+":(?:"[^"]*"|\w+),)*/;

/** The start of an answer, of a result, or of a row of no use. */
const OPENING = pattern(
  /^\{(?:"parentUuid":(?:"[^"]*"|null),"isSidechain":(true|false),)?/,
  PLAIN_FIELDS,
  anyOf(
    pattern(
      /"message":\{"model":"([\w./:<>-]*)","id":"([\w-]+)","type":"message","role":"assistant",/,
      /"content":(?=\[(?:\{"type":"(?:(text|thinking)|tool_use","id":"([\w-]+)","name":"(\w+))")?)/,
    ),
    pattern(
      /("type":"progress","data":\{"message":\{)?"type":"(user)","message":\{"role":"user","content":/,
      /(?=\[\{(?:"tool_use_id":"([\w-]+)","type":"tool_result","content":|"type":"tool_result"))/,
    ),
    /"type":"(?!(?:user|assistant|system|attachment|progress|cost-state)")/,
    /"type":"system","subtype":"(?!compact_boundary|informational)/,
    /"type":"progress","data":\{"type":"(?!agent_progress)/,
    /"attachment":\{"type":"(?!queued_command|hook_additional_context)/,
  ),
);
/** Its groups. Named ones would make one more object for every line. */
const [SIDECHAIN, MODEL, MESSAGE_ID, PROSE, USE_ID, TOOL, PROGRESS, USER, CALL_ID] = [
  1, 2, 3, 4, 5, 6, 7, 8, 9,
];

const AGENT_ID = /"agentId":"([\w-]+)"/;
const AGENT_OF_PROGRESS = /"agentId":"([\w-]+)"\},"toolUseID":/;

const BEFORE_TEXT = '[{"tool_use_id":"","type":"tool_result","content":"'.length;
const NEXT_RESULT = Buffer.from('_use_id":"');
const RESULT_END = Buffer.from(']},"uuid":"');
/** The host's own record of a result follows it. Only that of a new task is needed. */
const AFTER_RESULT =
  /(["\]](?:,"is_error":false)?\})?\]\},"uuid":"[^"]*","timestamp":"([^"]*)"(?!,"toolUseResult":\{"task":)/;

const NEXT_BLOCK = Buffer.from('},{"');
const ANSWER_END = Buffer.from('],"stop_reason":');
const AFTER_ANSWER = pattern(
  /^\],"stop_reason":[^{]*"usage":\{"input_tokens":(\d+),"cache_creation_input_tokens":(\d+),/,
  /"cache_read_input_tokens":(\d+),(?:"cache_creation":\{[^{}]*\},)?"output_tokens":(\d+)[^}]*\}(?:[^}]*\})*?,/,
  /(?:"requestId":"([\w-]+)",)?/,
  PLAIN_FIELDS,
  /"type":"assistant","uuid":"([\w-]+)","timestamp":"([^"]*)"(?:.*?"effort":"(\w+)")?/,
);
/** What that pattern would pass over. */
const ADVISOR = /advisor_message/;
const ADVISOR_OR_REQUEST = /advisor_message|"requestId"/;

const NONE: never[] = [];

const parse = (line: Buffer, start: number, end: number): unknown =>
  JSON.parse(line.toString("utf8", start, end));

function skimResults(line: Buffer, opening: RegExpExecArray, agent?: string): Result[] | undefined {
  const start = opening[0].length;
  const callId = opening[CALL_ID];
  const end = line.indexOf(RESULT_END, start);
  const after = end < 0 ? null : AFTER_RESULT.exec(line.toString("latin1", end - 20, end + 140));
  if (!after) return undefined;
  const { 1: closing, 2: timestamp } = after;
  if (!callId || !closing || line.subarray(start + BEFORE_TEXT, end).includes(NEXT_RESULT))
    return resultsIn(parse(line, start, end + 1), agent, timestamp);
  const size = closing.startsWith('"')
    ? end - start - BEFORE_TEXT - callId.length - closing.length
    : undefined;
  const output = (): string => textOf((parse(line, start + 1, end) as { content: unknown }).content);
  return [{ agent, timestamp, callId, isError: false, size, output }];
}

function skimCalls(blocks: Buffer, opening: RegExpExecArray): Answer["calls"] {
  const tool = opening[TOOL];
  const isKnown = tool ? !isInputRead(tool) : opening[PROSE];
  if (!isKnown || blocks.includes(NEXT_BLOCK)) return callsIn(JSON.parse(blocks.toString()));
  return tool ? [{ id: opening[USE_ID], tool, input: {} }] : NONE;
}

function skimAnswer(line: Buffer, opening: RegExpExecArray, agent?: string): Answer | undefined {
  const start = opening[0].length;
  const end = line.lastIndexOf(ANSWER_END);
  const tail = end < start ? "" : line.toString("latin1", end);
  const after = AFTER_ANSWER.exec(tail);
  if (!after || (after[5] ? ADVISOR : ADVISOR_OR_REQUEST).test(tail)) return undefined;
  const cached = asCount(Number(after[3]));
  const input = asCount(Number(after[1])) + asCount(Number(after[2])) + cached;
  return {
    agent,
    timestamp: after[7],
    model: opening[MODEL],
    messageId: opening[MESSAGE_ID],
    rowId: after[6],
    requestId: after[5],
    effort: after[8],
    usage: { input, cached, output: asCount(Number(after[4])) },
    calls: skimCalls(line.subarray(start, end + 1), opening),
    advisors: NONE,
  };
}

/** Null for the main agent, and undefined where the line does not say. */
function agentIn(line: Buffer, opening: RegExpExecArray): string | null | undefined {
  if (opening[PROGRESS])
    return AGENT_OF_PROGRESS.exec(line.toString("latin1", line.length - TAIL_BYTES))?.[1];
  if (opening[SIDECHAIN] === "true") return AGENT_ID.exec(opening[0])?.[1];
  return opening[SIDECHAIN] ? null : undefined;
}

/** Undefined for a line that must be parsed whole. A row of no use is one with no results. */
export function skimClaudeCode(line: Buffer): Answer | Result[] | undefined {
  const opening = OPENING.exec(line.toString("latin1", 0, HEAD_BYTES));
  if (!opening) return undefined;
  // A name that the head cuts short would pass for one of no use.
  if (!opening[MESSAGE_ID] && !opening[USER]) return opening[0].length < HEAD_BYTES - 32 ? NONE : undefined;
  const agent = agentIn(line, opening);
  if (agent === undefined) return undefined;
  return (opening[USER] ? skimResults : skimAnswer)(line, opening, agent ?? undefined);
}
