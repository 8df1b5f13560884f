import type { Found, Row, Usage } from "./entry.ts";
import { asCount, asRow, asRows, asText, createWaiting } from "./rows.ts";

const MAX_TOTAL = 2 ** 40;

function usageOf(tokens: Row): Usage {
  const cached = asCount(tokens.cache_read_input_tokens);
  const input = asCount(tokens.input_tokens) + asCount(tokens.cache_creation_input_tokens) + cached;
  return { input, cached, output: asCount(tokens.output_tokens) };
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
  let open = createWaiting<{ readonly id: string; readonly output: number }>();

  function of(row: Row, agent: string | undefined): Found[] {
    const message = asRow(row.message);
    if (message.model === "<synthetic>") return [];
    const tokens = asRow(message.usage);
    const usage = usageOf(tokens);
    const firstRow = asText(row.uuid) ?? asText(row.timestamp);
    const messageId = asText(message.id) ?? firstRow;
    const requestId = asText(row.requestId) || (agent && `${agent} ${usage.input}`);
    const alias = messageId && requestId && `${messageId} ${requestId}`;

    const name = messageId && `${alias || messageId} ${usage.input}`;
    const earlier = name === undefined ? undefined : open.take(name);
    const id = earlier?.id ?? (messageId && `${messageId} ${usage.input} ${firstRow}`);
    if (id) open.put(name, { id, output: Math.max(usage.output, earlier?.output ?? 0) });

    const [model, effort] = [asText(message.model), asText(row.effort)];
    const isNews = !earlier || usage.output > earlier.output;
    const counted: Found[] = isNews ? [{ type: "request", usage, model, effort, id, alias }] : [];
    // The message's own counts cover every iteration but the advisor's.
    for (const [index, iteration] of asRows(tokens.iterations).entries()) {
      if (iteration.type !== "advisor_message") continue;
      const [ownId, ownAlias] = [id, alias].map((each) => each && `${each} advisor ${index}`);
      counted.push({ type: "side-call", usage: usageOf(iteration), id: ownId, alias: ownAlias });
    }
    return counted;
  }

  return {
    of,
    endTurn() {
      open = createWaiting();
    },
  };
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
