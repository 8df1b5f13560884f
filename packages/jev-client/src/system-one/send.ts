import type { Deadline } from "../http/deadline.ts";
import { isJevError, JevError } from "../http/jev-error.ts";
import type { Turn } from "../http/queue.ts";
import { type HttpResponse, isFailure, responseTooLarge, systemCodeOf } from "../http/transport.ts";
import { type Exchange, safeRequestId } from "../system-one/reply/exchange.ts";
import { readFailure } from "../system-one/reply/read-failure.ts";
import type { Settings } from "./settings.ts";

const BACKOFF = { firstMs: 500, longestMs: 5000, jitter: 0.25 };
/** A server that asks for more is down for this call's purposes. */
const LONGEST_RETRY_AFTER_MS = 60_000;

/** How a request stands to others: in a queue, or paced and retried by the caller. */
export interface Sending {
  readonly turn?: Turn | undefined;
  readonly isPaced?: boolean | undefined;
}

interface Outgoing {
  readonly url: string;
  readonly body?: string;
  /** In addition to the client's. */
  readonly headers?: Readonly<Record<string, string>> | undefined;
}

function connectionError(error: unknown, url: string): JevError {
  const known = systemCodeOf(error);
  return new JevError("connection", `The connection to ${url} failed${known ? ` (${known})` : ""}.`);
}

async function attempt(
  { url, body, headers: own }: Outgoing,
  settings: Settings,
  deadline: Deadline,
): Promise<Exchange | JevError> {
  const { maxResponseBytes, transport, clock, log } = settings;
  const headers = own ? { ...settings.headers, ...own } : settings.headers;
  const method = body === undefined ? "GET" : "POST";
  const timeoutMs = Math.max(1, deadline.remainingMs());
  log?.("debug", `${method} ${url}, ${body?.length ?? 0} characters, ${timeoutMs} ms left`);
  let response: HttpResponse;
  try {
    response = await transport({
      method,
      url,
      headers,
      body,
      signal: deadline.signal,
      timeoutMs,
      maxResponseBytes,
    });
  } catch (error) {
    return isJevError(error) ? error : connectionError(error, url);
  }
  if (response.body.length > maxResponseBytes) {
    if (!isFailure(response.status)) return responseTooLarge(settings);
    response = { ...response, body: "" };
  }
  const exchange = {
    url,
    response,
    hasKey: settings.credentials.length > 0,
    secrets: () => [settings.credentials, body && JSON.parse(body).state],
    questionIds: () => Object.keys((body && JSON.parse(body).questions) ?? {}),
  };
  log?.(
    "info",
    `${method} ${url}: ${response.status} in ${timeoutMs - deadline.remainingMs()} ms, request ${safeRequestId(exchange) ?? "without an id"}`,
  );
  return response.status >= 200 && response.status < 300
    ? exchange
    : readFailure(exchange, settings.provider, clock.now());
}

/** The queue would meet these too, and they say how long to stay away, or that waiting is no use. */
const concernsAll = ({ code, retryAfterMs, status }: JevError): boolean =>
  retryAfterMs !== undefined ||
  status === 529 ||
  ["rate_limited", "billing", "authentication"].includes(code);

/**
 * Sends until there is a 2xx. A wait that would pass the deadline is not begun: its cause is thrown at once. What the
 * server has just told another call in the queue holds for this one too.
 */
export async function send(
  outgoing: Outgoing,
  settings: Settings,
  deadline: Deadline,
  { turn, isPaced }: Sending,
): Promise<Exchange> {
  const { clock, log } = settings;
  const hasTimeFor = (waitMs: number): boolean =>
    !deadline.signal.aborted && waitMs <= LONGEST_RETRY_AFTER_MS && waitMs < deadline.remainingMs();

  for (let retries = 0; ; retries++) {
    for (let hold = turn?.takeHold(); hold; hold = turn?.takeHold()) {
      const { error } = hold;
      const waitMs = hold.until - clock.now();
      if (!error.retryable || !hasTimeFor(waitMs))
        throw new JevError(error.code, `Not sent. ${error.message}`, {
          status: error.status,
          retryAfterMs: error.retryable ? waitMs : undefined,
        });
      if (waitMs > 0) await deadline.wait(waitMs);
    }
    const result = await attempt(outgoing, settings, deadline);
    if (!isJevError(result)) return result;
    const backoffMs =
      Math.min(BACKOFF.longestMs, BACKOFF.firstMs * 2 ** retries) * (1 - BACKOFF.jitter * Math.random());
    const waitMs = result.retryAfterMs ?? backoffMs;
    if (concernsAll(result)) turn?.holdOthers({ error: result, until: clock.now() + waitMs });
    if (!result.retryable || isPaced || retries >= settings.maxRetries || !hasTimeFor(waitMs)) throw result;
    log?.("warn", `retry ${retries + 1} in ${Math.round(waitMs)} ms. ${result.message}`);
    await deadline.wait(waitMs);
  }
}
