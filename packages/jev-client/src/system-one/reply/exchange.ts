import { JevError, type JevErrorCode, type JevErrorDetails } from "../../http/jev-error.ts";
import type { HttpResponse } from "../../http/transport.ts";
import { echoes } from "./echo.ts";

/** A shorter key, such as "test", may be part of a model's name by chance. */
const MIN_KEY_LENGTH = 8;
const ID_HEADERS = ["x-typesafe-request-id", "x-vercel-id", "x-request-id", "cf-ray"];

/** A response, with what is needed to report on it safely. */
export interface Exchange {
  readonly url: string;
  readonly response: HttpResponse;
  readonly hasKey: boolean;
  /** What no error may repeat. */
  readonly secrets: () => unknown;
  /** The ids that were asked, which are the caller's own words and no secret. */
  readonly questionIds: () => readonly string[];
}

export const asId = (value: unknown): string | undefined =>
  typeof value === "string" && /^[\w:.-]{1,128}$/.test(value) ? value : undefined;

export function requestIdOf({ headers }: HttpResponse): string | undefined {
  return asId(ID_HEADERS.map((name) => headers[name]).find(Boolean));
}

/** The request's id, unless the server put something private there. */
export function safeRequestId({ response, secrets }: Exchange): string | undefined {
  const id = requestIdOf(response);
  return id && !echoes(id, secrets()) ? id : undefined;
}

/** Callers log a model's name and a request's id, and a server could echo the key in either. */
export function unlessSecret(text: string | undefined, credentials: readonly string[]): string | undefined {
  return credentials.some((secret) => secret.length >= MIN_KEY_LENGTH && text?.includes(secret))
    ? undefined
    : text;
}

export function errorIn(
  exchange: Exchange,
  code: JevErrorCode,
  message: string,
  details?: JevErrorDetails,
): JevError {
  const requestId = safeRequestId(exchange);
  return new JevError(code, message, { status: exchange.response.status, requestId, ...details });
}

/** Undefined if the body is not JSON. The parser's own message would quote it. */
export function parseBody({ body }: HttpResponse): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

export function readJson(exchange: Exchange): unknown {
  const json = parseBody(exchange.response);
  if (json !== undefined) return json;
  const { body, headers } = exchange.response;
  const type =
    /^[a-z]{1,12}\/[a-z.+-]{1,24}(?=;|$)/i.exec(headers["content-type"] ?? "")?.[0] ?? "no content type";
  const what = body === "" ? "an empty body" : "something that is not JSON";
  throw errorIn(exchange, "not_json", `${exchange.url} answered with ${what} (${type}). Check the base URL.`);
}
