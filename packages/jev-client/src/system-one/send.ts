import { isJevError, JevError } from "../http/jev-error.ts";
import type { Call } from "../http/queue.ts";
import { type HttpResponse, isFailure, responseTooLarge, systemCodeOf } from "../http/transport.ts";
import type { Receipt } from "./answers.ts";
import { countOf, fieldsOf, isRecord, parseJson, textOf } from "./fields.ts";
import { echoes, unlessSecret, withoutKeys } from "./privacy.ts";
import { classify, problemIn, REFUSALS, retryAfterMs } from "./read-failure.ts";
import type { Settings } from "./settings.ts";

const BACKOFF = { firstMs: 500, longestMs: 5000, jitter: 0.25 };
/** A server that asks for more is down for this call's purposes. */
const LONGEST_RETRY_AFTER_MS = 60_000;
const ID_HEADERS = ["x-typesafe-request-id", "x-vercel-id", "x-request-id", "cf-ray"];
const NO_KEY_SENT =
  'The server wants a key, and none was sent. Pass apiKey or, if it is a relay to TypeSafe, name the provider "typesafe".';

interface Outgoing {
  readonly url: string;
  readonly body?: string;
  /** What no error may repeat, where the body has no `state`. */
  readonly state?: string;
  /** In addition to the client's. */
  readonly headers?: Readonly<Record<string, string>> | undefined;
}

/** Reads the JSON of a 2xx. An error that it throws is completed from the response. */
type Read<T> = (reply: Record<string, unknown>, receipt: Receipt, response: HttpResponse) => T;

function receiptOf(
  reply: Record<string, unknown>,
  { headers }: HttpResponse,
  { credentials }: Settings,
): Receipt {
  const { usage } = reply;
  const id = unlessSecret(ID_HEADERS.map((name) => headers[name]).find(Boolean) ?? reply.id, credentials);
  return {
    model: unlessSecret(reply.model, credentials),
    usage: isRecord(usage)
      ? {
          inputTokens: countOf(usage.input_tokens ?? usage.prompt_tokens),
          outputTokens: countOf(usage.output_tokens ?? usage.completion_tokens),
        }
      : undefined,
    requestId: id?.match(/^[\w:.-]{1,128}$/)?.[0],
  };
}

/** Why a response cannot be read. Undefined for a 2xx with JSON. */
function failureOf(response: HttpResponse, json: unknown, settings: Settings): JevError | undefined {
  const { status, body, headers } = response;
  if (isFailure(status)) {
    const code = classify(response, json);
    const proxyFault = status === 407 ? "proxy_login" : undefined;
    const lacksKey = settings.credentials.length === 0 && (code === "authentication" || code === "forbidden");
    const words = lacksKey ? NO_KEY_SENT : REFUSALS[proxyFault ?? (code as keyof typeof REFUSALS)];
    return new JevError(code, words, {
      proxyFault,
      retryAfterMs: retryAfterMs(response, settings.clock.now()),
    });
  }
  if (body.length > settings.maxResponseBytes) return responseTooLarge(settings);
  if (json !== undefined) return undefined;
  const type = headers["content-type"]?.match(/^[a-z]{1,12}\/[a-z.+-]{1,24}(?=;|$)/i) ?? "no content type";
  return new JevError(
    "not_json",
    `The reply is ${body ? "not JSON" : "an empty body"} (${type}). Check the base URL.`,
  );
}

/** The field and the question at fault, and the server's own words, as far as they repeat nothing private. */
function serverSays(
  json: unknown,
  request: Record<string, unknown>,
  credentials: readonly string[],
): { words: string; question: string | undefined } {
  const { message, path } = problemIn(json);
  const [top, id] = path;
  const secrets = [credentials, request.state];
  const asked = fieldsOf(request.questions);
  // Below `state`, the names are the state's own. The request's fields and the questions' ids are no secret.
  const field = path
    .slice(0, top === "state" ? 1 : 8)
    .map((name) => textOf(name) ?? `${countOf(name) ?? ""}`)
    .filter(
      (name) => /^[\w-]{1,40}$/.test(name) && (name in request || name in asked || !echoes(name, secrets)),
    )
    .join(".");
  const text = message.slice(0, 300).replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]+/gu, " ");
  const said = echoes(text, secrets) ? "The server's message repeats the request and is left out." : text;
  return {
    words: `${field && `At ${field}. `}${said}`,
    question: Object.keys(asked).find((name) => top === "questions" && name === id),
  };
}

async function attempt<T>(
  settings: Settings,
  call: Call,
  { url, body, headers, state }: Outgoing,
  read: Read<T>,
): Promise<T> {
  const { maxResponseBytes, credentials, transport, log } = settings;
  const method = body ? "POST" : "GET";
  const timeoutMs = call.remainingMs();
  const shownUrl = (): string => withoutKeys(url, credentials);
  log?.("debug", `${method} ${shownUrl()}, ${body?.length ?? 0} characters, ${timeoutMs} ms left`);
  let response: HttpResponse;
  try {
    const all = headers ? { ...settings.headers, ...headers } : settings.headers;
    response = await transport({
      method,
      url,
      headers: all,
      body,
      signal: call.signal,
      timeoutMs,
      maxResponseBytes,
    });
  } catch (error) {
    if (isJevError(error)) throw error;
    const cause = systemCodeOf(error);
    throw new JevError("connection", `The connection to ${shownUrl()} failed${cause ? ` (${cause})` : ""}.`);
  }

  const { status } = response;
  const json = parseJson(response.body);
  const reply = fieldsOf(json);
  const receipt = receiptOf(reply, response, settings);
  const request = (): Record<string, unknown> => ({ state, ...(body && JSON.parse(body)) });
  const safeId = (): string | undefined =>
    echoes(receipt.requestId ?? "", [credentials, request().state]) ? undefined : receipt.requestId;
  log?.(
    "info",
    `${method} ${shownUrl()}: ${status} in ${timeoutMs - call.remainingMs()} ms, request ${safeId() ?? "without an id"}`,
  );
  try {
    const failure = failureOf(response, json, settings);
    if (failure) throw failure;
    return read(reply, receipt, response);
  } catch (error) {
    if (!isJevError(error)) throw error;
    const { words, question } = serverSays(json, request(), credentials);
    const message = `${error.message} (HTTP ${status} from ${shownUrl()}) ${words}`.trim();
    const details = {
      status,
      requestId: safeId(),
      usage: receipt.usage,
      question: error.question ?? question,
    };
    throw new JevError(error.code, message, { ...error, ...details });
  }
}

/** The queue would meet these too, and they say how long to stay away, or that waiting is no use. */
const concernsAll = ({ code, retryAfterMs, status }: JevError): boolean =>
  retryAfterMs !== undefined ||
  status === 529 ||
  ["rate_limited", "billing", "authentication"].includes(code);

/**
 * Sends until a reply can be read. A wait that would pass the deadline is not begun: its cause is thrown at once. What
 * the server has just told another call in the queue holds for this one too.
 */
export async function send<T>(settings: Settings, call: Call, outgoing: Outgoing, read: Read<T>): Promise<T> {
  const { clock, log } = settings;
  const hasTimeFor = (waitMs: number): boolean =>
    !call.signal.aborted && waitMs <= LONGEST_RETRY_AFTER_MS && waitMs < call.remainingMs();

  for (let retries = 0; ; retries++) {
    // A longer hold may arrive during the wait.
    for (let met: Call["hold"]; call.hold && call.hold !== met; ) {
      met = call.hold;
      const { code, message, status, retryable } = met.error;
      const waitMs = met.until - clock.now();
      const retryAfterMs = retryable ? waitMs : undefined;
      if (!hasTimeFor(waitMs)) throw new JevError(code, `Not sent. ${message}`, { status, retryAfterMs });
      if (waitMs > 0) await call.wait(waitMs);
    }
    try {
      return await attempt(settings, call, outgoing, read);
    } catch (thrown) {
      const error = thrown as JevError;
      const backoffMs =
        Math.min(BACKOFF.longestMs, BACKOFF.firstMs * 2 ** retries) * (1 - BACKOFF.jitter * Math.random());
      const waitMs = error.retryable ? (error.retryAfterMs ?? backoffMs) : Infinity;
      if (concernsAll(error)) call.holdOthers({ error, until: clock.now() + waitMs });
      if (call.isPaced || retries >= settings.maxRetries || !hasTimeFor(waitMs)) throw error;
      log?.("warn", `retry ${retries + 1} in ${Math.round(waitMs)} ms. ${error.message}`);
      await call.wait(waitMs);
    }
  }
}
