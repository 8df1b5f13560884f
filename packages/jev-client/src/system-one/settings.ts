import { type Clock, systemClock } from "../http/deadline.ts";
import { invalidConfig, JevError } from "../http/jev-error.ts";
import { inRange, type QueueOptions } from "../http/queue.ts";
import { fetchTransport, isLoopback, type Transport } from "../http/transport.ts";
import { issuerOf, type Provider, type ProviderName, providerAt, providerFor } from "./providers.ts";
import { refusal } from "./read-failure.ts";

/** Where the client reports on its requests. `console` is one. It is given single lines, and never a header or a body. */
export interface Logger {
  /** Each request as it goes out. */
  debug?(line: string): void;
  /** Each response. */
  info?(line: string): void;
  /** Each retry, and each call that fails on the way. */
  warn?(line: string): void;
}

/** The settings of `createJevClient`. It throws a `JevError` for a bad one. */
export interface ClientOptions extends QueueOptions {
  /** On Node and Bun the default is `TYPESAFE_API_KEY`, for the server that it belongs to. Local servers need none. */
  readonly apiKey?: string | undefined;
  /** Send the key only once the server has refused a request without it. Default false, unless a variable names a local server. */
  readonly keyOnDemand?: boolean | undefined;
  /** A root, or a full endpoint. On Node and Bun the default is `TYPESAFE_BASE_URL`, then the provider's own. */
  readonly baseUrl?: string | undefined;
  /** Default: the one that `baseUrl` belongs to, or `typesafe` if there is no URL. */
  readonly provider?: ProviderName | Provider | undefined;
  /** Sent unchanged. On Node and Bun the default is `TYPESAFE_DEFAULT_MODEL`, then the provider's own. */
  readonly model?: string | undefined;
  /** Default 2. The service has no idempotency key, so a retry may be billed. */
  readonly maxRetries?: number | undefined;
  /** Default 4 MiB. */
  readonly maxResponseBytes?: number | undefined;
  /** Refuse answers that contradict their own probabilities by more than rounding explains, or a score's levels. Default true. */
  readonly strict?: boolean | undefined;
  readonly headers?: Readonly<Record<string, string>> | undefined;
  /** Default: nothing is logged. */
  readonly logger?: Logger | undefined;
  /** Default: undici on Node, global `fetch` elsewhere. */
  readonly transport?: Transport | undefined;
}

/** What a runtime has to offer by itself. */
export interface Platform {
  createTransport(): Transport;
  /** Fills in what the caller left out, where there are variables. */
  withEnvironment?(options: ClientOptions): ClientOptions;
}

export const NEUTRAL: Platform = { createTransport: () => fetchTransport };

/** All that a request to one server, with one key, needs. */
export interface Settings {
  readonly provider: Provider;
  /** With no slash at its end. */
  readonly baseUrl: string;
  /** The key and the values of the caller's headers. */
  readonly credentials: readonly string[];
  readonly headers: Readonly<Record<string, string>>;
  readonly model: string | undefined;
  readonly maxRetries: number;
  readonly maxResponseBytes: number;
  readonly strict: boolean;
  readonly transport: Transport;
  readonly clock: Clock;
  readonly log: ((level: keyof Logger, line: string) => void) | undefined;
}

const OPTION_NAMES =
  "apiKey, keyOnDemand, baseUrl, provider, model, timeoutMs, maxRetries, maxConcurrency, maxResponseBytes, strict, headers, logger, transport, clock";

/** An option that was dropped in silence, such as `baseURL`, would send the text to the default server. */
export function checkNames(options: object, known: string): void {
  if (typeof options !== "object" || !options) throw invalidConfig("The options must be an object.");
  for (const name of Object.keys(options)) {
    // A name of another form may be a key.
    const shown = /^[A-Za-z_-]{1,24}$/.test(name) ? `"${name}"` : "of that name";
    if (!known.split(", ").includes(name))
      throw invalidConfig(`There is no option ${shown}. There are ${known}.`);
  }
}

export function checkOptions(options: ClientOptions): void {
  checkNames(options, OPTION_NAMES);
  for (const name of ["apiKey", "baseUrl", "model"] as const)
    if (typeof (options[name] ?? "") !== "string") throw invalidConfig(`${name} must be a string.`);
  // Most likely a variable that was meant to hold the address of another server.
  if (options.baseUrl?.trim() === "" && !options.provider)
    throw invalidConfig("baseUrl is blank. Give a URL, or leave it out.");
}

/** Errors here never quote the URL, which may hold a secret. */
function parseBaseUrl(text = ""): URL {
  const url = URL.canParse(text) && new URL(text);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search)
    throw invalidConfig(
      "The base URL must start with https:// or http://, and have no user, password or query.",
    );
  if (/\/(?:v1\/evaluate|ai\/run)\/*$/.test(url.pathname)) throw refusal("unsupported_dialect");
  return url;
}

function checkKey({ apiKey, keyOnDemand }: ClientOptions, provider: Provider, url: URL): string | undefined {
  const key = apiKey?.trim();
  if (!key) {
    // A blank key for a server of unknown kind is more likely an unset variable than a wish to go without.
    if (!provider.needsKey && !(key === "" && provider.name === "custom")) return undefined;
    const variables = provider.keyVariable
      ? `TYPESAFE_PROVIDER and ${provider.keyVariable}`
      : "TYPESAFE_API_KEY";
    throw new JevError(
      "missing_key",
      `There is no API key for ${provider.name}. Pass apiKey, or set ${variables}.`,
    );
  }
  if (!/^[!-~]+$/.test(key))
    throw invalidConfig("The API key holds a space, a line break or an invisible character.");
  const [issuer, receiver] = [issuerOf(key), providerAt(url)];
  if (issuer && receiver.needsKey && receiver !== issuer)
    throw invalidConfig(
      `The API key is ${issuer.name}'s, and is not sent to ${receiver.name}. Name its provider.`,
    );
  if (url.protocol === "https:" || isLoopback(url)) return key;
  if (!keyOnDemand) throw invalidConfig("An API key is sent over plain HTTP only to loopback.");
}

/** Keeps the key back until the server has refused a request without it. */
function withKeyOnDemand(transport: Transport): Transport {
  let isDemanded = false;
  return async (request) => {
    if (!isDemanded) {
      const { authorization: _, ...headers } = request.headers;
      const response = await transport({ ...request, headers });
      if (response.status !== 401 && response.status !== 403) return response;
      isDemanded = true;
    }
    return transport(request);
  };
}

/** The options must have been through `checkOptions`. */
export function resolveSettings(options: ClientOptions, transport: Transport): Settings {
  const { logger } = options;
  const provider = providerFor(options);
  const url = parseBaseUrl(options.baseUrl?.trim() || provider.baseUrl);
  const apiKey = checkKey(options, provider, url);
  const credentials = apiKey ? [apiKey] : [];
  const headers: Record<string, string> = { accept: "application/json", "user-agent": "evenhand-jev-client" };
  for (const [name, value] of Object.entries(options.headers ?? {})) {
    if (!/^[\w-]+$/.test(name) || !/^[ -~]*$/.test(value))
      throw invalidConfig("A header holds a character that HTTP forbids.");
    headers[name.toLowerCase()] = value;
    credentials.push(value);
  }
  headers["content-type"] = "application/json";
  if (apiKey) headers.authorization = `Bearer ${apiKey}`;
  return {
    provider,
    baseUrl: url.origin + url.pathname.replace(/\/+$/, ""),
    credentials,
    headers,
    model: options.model?.trim() || provider.model,
    maxRetries: inRange("maxRetries", options.maxRetries ?? 2, 0),
    maxResponseBytes: inRange("maxResponseBytes", options.maxResponseBytes ?? 4 * 1024 * 1024, 1),
    strict: options.strict ?? true,
    transport: apiKey && options.keyOnDemand ? withKeyOnDemand(transport) : transport,
    clock: options.clock ?? systemClock,
    log:
      logger &&
      ((level, line) => {
        try {
          logger[level]?.(`jev-client: ${line}`);
        } catch {
          // A broken logger must not cost an answer that may have been paid for.
        }
      }),
  };
}
