import type { Found, Row, Usage } from "./entry.ts";
import { asCount, asRow, asRows, asText } from "./rows.ts";

const MESSAGES_KEPT = 256;
const MAX_TOTAL = 2 ** 40;

function usageOf(tokens: Row): Usage {
  const cached = asCount(tokens.cache_read_input_tokens);
  const input = asCount(tokens.input_tokens) + asCount(tokens.cache_creation_input_tokens) + cached;
  return { input, cached, output: asCount(tokens.output_tokens) };
}

interface Request {
  readonly id: string;
  /** The host's id of the request or, without one, the subagent. */
  readonly sender: string | undefined;
  readonly input: number;
  readonly output: number;
}

export interface Requests {
  of(row: Row, agent: string | undefined): Found[];
  /** The person spoke, so whatever follows is another request. */
  endTurn(): void;
}

/**
 * The host writes a row for each block of a message, and repeats the message's usage on every one. A relay may give
 * all messages one id, so a request is also known by its input and its first row. Where a subagent's progress is
 * shown some rows are left out, and only the alias holds.
 */
export function followRequests(): Requests {
  const open = new Map<string, Request>();

  function of(row: Row, agent: string | undefined): Found[] {
    const message = asRow(row.message);
    if (message.model === "<synthetic>") return [];
    const tokens = asRow(message.usage);
    const usage = usageOf(tokens);
    const rowId = asText(row.uuid) ?? asText(row.timestamp);
    const messageId = asText(message.id) ?? rowId ?? "";
    const sender = asText(row.requestId) || agent;

    const last = open.get(messageId);
    const isSame = messageId !== "" && last?.input === usage.input && last.sender === sender;
    const id = isSame
      ? last.id
      : messageId && `${asText(row.uuid) ?? `${messageId} ${rowId}`} ${usage.input}`;
    const alias = messageId && sender && `${messageId} ${sender} ${row.requestId ? "" : usage.input}`;
    const found: Found[] = [];
    if (!isSame || usage.output > last.output) {
      if (open.size >= MESSAGES_KEPT) open.delete(open.keys().next().value ?? "");
      open.set(messageId, { id, sender, input: usage.input, output: usage.output });
      found.push({
        type: "request",
        usage,
        model: asText(message.model),
        effort: asText(row.effort),
        id,
        alias,
      });
    }
    // The message's own counts cover every iteration but the advisor's.
    for (const [index, iteration] of asRows(tokens.iterations).entries()) {
      if (iteration.type !== "advisor_message") continue;
      const [ownId, ownAlias] = [id, alias].map((each) => each && `${each} advisor ${index}`);
      found.push({ type: "side-call", usage: usageOf(iteration), id: ownId, alias: ownAlias });
    }
    return found;
  }

  return { of, endTurn: () => open.clear() };
}

/** A `cost-state` row. It is the only trace of the tokens that a compaction took. */
export function runningTotalOf({ modelUsage, startTime, sessionId }: Row): Found {
  const models = Object.values(asRow(modelUsage)).map(asRow);
  const sum = (field: string): number =>
    models.reduce((total, model) => total + asCount(model[field], MAX_TOTAL), 0);
  const cached = sum("cacheReadInputTokens");
  const input = sum("inputTokens") + sum("cacheCreationInputTokens") + cached;
  const account = typeof startTime === "number" ? String(startTime) : (asText(sessionId) ?? "");
  return {
    type: "running-total",
    account,
    total: { input, cached, output: sum("outputTokens") },
    id: undefined,
  };
}
