import { CLAUDE_CODE } from "../claude-code.ts";
import type { Found, Row, Usage } from "./entry.ts";
import { asCount, asRow, asRows, asText, type Call, textOf } from "./rows.ts";

/** Who wrote a row, and when. */
export interface Byline {
  readonly agent: string | undefined;
  readonly timestamp: unknown;
}

/** One row of an assistant's message. The host writes one for each block, and repeats the usage on every one. */
export interface Answer extends Byline {
  readonly model: string | undefined;
  readonly messageId: string | undefined;
  readonly rowId: string | undefined;
  readonly requestId: string | undefined;
  readonly effort: string | undefined;
  readonly usage: Usage;
  readonly calls: readonly (Call & { readonly id: unknown })[];
  /** The message's own usage covers every iteration but an advisor's. */
  readonly advisors: readonly Usage[];
}

export interface Result extends Byline {
  readonly callId: unknown;
  readonly isError: boolean;
  /** Of the output as it is stored, where skimming knows that without unpacking it. */
  readonly size: number | undefined;
  output(): string;
}

const MAX_TOTAL = 2 ** 40;

export const agentOf = (row: Row): string | undefined =>
  row.isSidechain === true ? (asText(row.agentId) ?? "subagent") : undefined;

function usageOf(tokens: Row): Usage {
  const cached = asCount(tokens.cache_read_input_tokens);
  const input = asCount(tokens.input_tokens) + asCount(tokens.cache_creation_input_tokens) + cached;
  return { input, cached, output: asCount(tokens.output_tokens) };
}

const blocksOf = (content: unknown, type: string): Row[] =>
  asRows(content).filter((block) => block.type === type);

/** Of a tool that reads or delegates, the router needs only the name. */
export function isInputRead(tool: string): boolean {
  const does = CLAUDE_CODE.tools[tool]?.does;
  return does !== "read" && does !== "delegate";
}

export const callsIn = (content: unknown): Answer["calls"] =>
  blocksOf(content, "tool_use").map(({ id, name, input }) => {
    const tool = asText(name) ?? "";
    return { id, tool, input: isInputRead(tool) ? asRow(input) : {} };
  });

export function answerOf(row: Row): Answer {
  const { model, id, usage, content } = asRow(row.message);
  return {
    agent: agentOf(row),
    timestamp: row.timestamp,
    model: asText(model),
    messageId: asText(id),
    rowId: asText(row.uuid),
    requestId: asText(row.requestId),
    effort: asText(row.effort),
    usage: usageOf(asRow(usage)),
    calls: callsIn(content),
    advisors: blocksOf(asRow(usage).iterations, "advisor_message").map(usageOf),
  };
}

export const resultsIn = (content: unknown, agent: string | undefined, timestamp: unknown): Result[] =>
  blocksOf(content, "tool_result").map((block) => {
    const isError = block.is_error === true;
    return {
      agent,
      timestamp,
      callId: block.tool_use_id,
      isError,
      size: undefined,
      output: () => textOf(block.content),
    };
  });

export const sizeOf = ({ size, output }: Result): number =>
  size ?? Buffer.byteLength(JSON.stringify(output())) - '""'.length;

/** A `cost-state` row. It is the only trace of the tokens that a compaction took. */
export function runningTotalOf({ modelUsage, startTime, sessionId }: Row): Found {
  const models = Object.values(asRow(modelUsage)).map(asRow);
  const sum = (field: string): number =>
    models.reduce((total, model) => total + asCount(model[field], MAX_TOTAL), 0);
  const cached = sum("cacheReadInputTokens");
  const input = sum("inputTokens") + sum("cacheCreationInputTokens") + cached;
  const account = typeof startTime === "number" ? String(startTime) : (asText(sessionId) ?? "");
  const total = { input, cached, output: sum("outputTokens") };
  return { type: "running-total", account, total, id: undefined };
}

/** Older versions show a subagent's rows inside their own. Some keep no other record of them. */
export function unwrapped(row: Row): Row {
  const { type, message, agentId } = asRow(row.data);
  if (type !== "agent_progress") return {};
  const { timestamp, parentToolUseID } = row;
  return { timestamp, ...asRow(message), isSidechain: true, agentId: agentId ?? parentToolUseID };
}

/** Cockpit keeps its history in rows of the transcript. */
export function tellsOfLowEffort({ pluginRow }: Row): boolean {
  return asRows(asRow(asRow(pluginRow).data).entries)
    .map(({ event }) => asRow(event))
    .some(({ type, answer, isHigh }) =>
      type === "effort-observed" ? isHigh === false : answer === "effort" || answer === "always",
    );
}
