import { type Clock, systemClock } from "../http/clock.ts";
import { JevError } from "../http/jev-error.ts";
import { withKeyOnDemand } from "../http/key-on-demand.ts";
import { isLoopback } from "../http/proxy.ts";
import type { Transport } from "../http/transport.ts";
import { type Endpoint, endpointAt, parseBaseUrl } from "./endpoint.ts";
import { type Log, type Logger, logTo } from "./logger.ts";
import {
  GATEWAY_KEYS,
  issuerOf,
  PROVIDER_NAMES,
  PROVIDERS,
  type Provider,
  type ProviderName,
  providerAt,
} from "./providers.ts";

/** The settings of `createJevClient`. It throws a `JevError` for a bad one. */
export interface ClientOptions {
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
  /** One deadline over connecting, the body, retries and waits. It starts when the call's turn comes. Default 10,000. */
  readonly timeoutMs?: number | undefined;
  /** Default 2. The service has no idempotency key, so a retry may be billed. */
  readonly maxRetries?: number | undefined;
  /** Further calls wait their turn. Default 16. */
  readonly maxConcurrency?: number | undefined;
  /** Default 4 MiB. */
  readonly maxResponseBytes?: number | undefined;
  /** Refuse answers that contradict their own probabilities by more than rounding explains, or a score's levels. Default true. */
  readonly strict?: boolean | undefined;
  readonly headers?: Readonly<Record<string, string>> | undefined;
  /** Default: nothing is logged. */
  readonly logger?: Logger | undefined;
  /** Default: undici on Node, global `fetch` elsewhere. */
  readonly transport?: Transport | undefined;
  readonly clock?: Clock | undefined;
}

export interface Settings {
  readonly provider: Provider;
  readonly endpoint: Endpoint;
  /** The key and the values of the caller's headers. */
  readonly credentials: readonly string[];
  readonly headers: Readonly<Record<string, string>>;
  readonly model: string | undefined;
  readonly timeoutMs: number;
  readonly maxRetries: number;
  /** Undefined unless the caller set it. */
  readonly maxConcurrency: number | undefined;
  readonly maxResponseBytes: number;
  readonly strict: boolean;
  readonly transport: Transport;
  readonly clock: Clock;
  readonly log: Log | undefined;
}

/** A longer timer overflows and fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;
export const invalid = (message: string): JevError => new JevError("invalid_config", message);

function inRange(name: string, value: number, least: number, most = Number.POSITIVE_INFINITY): number {
  if (typeof value === "number" && value >= least && value <= most) return value;
  throw invalid(
    `${name} must be a number, at least ${least}${Number.isFinite(most) ? ` and at most ${most}` : ""}.`,
  );
}

export const checkTimeout = (timeoutMs: number): number => inRange("timeoutMs", timeoutMs, 1, MAX_TIMER_MS);

export const checkConcurrency = (limit: number | undefined): number | undefined =>
  limit == null ? undefined : inRange("maxConcurrency", limit, 1);

const OPTION_NAMES =
  "apiKey, keyOnDemand, baseUrl, provider, model, timeoutMs, maxRetries, maxConcurrency, maxResponseBytes, strict, headers, logger, transport, clock";

/** An option that was dropped in silence, such as `baseURL`, would send the text to the default server. */
export function checkNames(options: object, list: string): void {
  const names = list.split(", ");
  if (typeof options !== "object" || options === null) throw invalid("The options must be an object.");
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown === undefined) return;
  const meant = names.find((name) => name.toLowerCase().includes(unknown.replace(/[_-]/g, "").toLowerCase()));
  const name = /^[A-Za-z_-]{1,24}$/.test(unknown) ? `"${unknown}"` : "of that name";
  throw invalid(`There is no option ${name}. ${meant ? `Did you mean ${meant}?` : `There are ${list}.`}`);
}

export function checkOptions(options: ClientOptions): void {
  checkNames(options, OPTION_NAMES);
  for (const name of ["apiKey", "baseUrl", "model"] as const)
    if (typeof (options[name] ?? "") !== "string") throw invalid(`${name} must be a string.`);
  // Most likely a variable that was meant to hold the address of another server.
  if (options.baseUrl?.trim() === "" && !options.provider)
    throw invalid("baseUrl is blank. Give a URL, or leave it out.");
}

/** The provider that a client with these options would use. */
export function providerFor({ provider, baseUrl }: Pick<ClientOptions, "provider" | "baseUrl">): Provider {
  if (!provider) return baseUrl && URL.canParse(baseUrl) ? providerAt(new URL(baseUrl)) : PROVIDERS.typesafe;
  if (typeof provider !== "string") return provider;
  if (!PROVIDER_NAMES.includes(provider))
    throw invalid(`The provider must be one of ${PROVIDER_NAMES.join(", ")}.`);
  return PROVIDERS[provider];
}

function howToSetKey({ name }: Provider): string {
  const gateway = GATEWAY_KEYS[name];
  return gateway ? `set TYPESAFE_PROVIDER and ${gateway.variable}` : "set TYPESAFE_API_KEY";
}

function checkKey(
  { apiKey: given, keyOnDemand }: ClientOptions,
  provider: Provider,
  url: URL,
): string | undefined {
  const key = given?.trim();
  if (!key) {
    // A blank key for a server of unknown kind is more likely an unset variable than a wish to go without.
    const isNeeded = provider.needsKey || (key === "" && provider.name === "custom");
    if (isNeeded)
      throw new JevError(
        "missing_key",
        `There is no API key for ${provider.name}. Pass apiKey, or ${howToSetKey(provider)}.`,
      );
    return undefined;
  }
  if (!/^[!-~]+$/.test(key))
    throw invalid("The API key holds a space, a line break or an invisible character.");
  const [issuer, receiver] = [issuerOf(key), providerAt(url)];
  if (issuer && receiver.needsKey && receiver.name !== issuer)
    throw invalid(
      `The API key is one of ${issuer}'s, and is not sent to ${receiver.name}. Name the provider ${issuer}.`,
    );
  if (url.protocol === "https:" || isLoopback(url)) return key;
  if (keyOnDemand) return undefined;
  throw invalid("An API key is sent over plain HTTP only to loopback.");
}

function headersFor(
  apiKey: string | undefined,
  extra: ClientOptions["headers"] = {},
): Record<string, string> {
  const headers: Record<string, string> = { accept: "application/json", "user-agent": "evenhand-jev-client" };
  for (const [name, value] of Object.entries(extra)) {
    if (!/^[\w-]+$/.test(name) || !/^[ -~]*$/.test(value))
      throw invalid("A header holds a character that HTTP forbids.");
    headers[name.toLowerCase()] = value;
  }
  return {
    ...headers,
    "content-type": "application/json",
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
  };
}

/** The options must have been through `checkOptions`, and have a transport. */
export function resolveSettings(options: ClientOptions): Settings {
  const provider = providerFor(options);
  const url = parseBaseUrl(options.baseUrl?.trim() || (provider.baseUrl ?? ""));
  const apiKey = checkKey(options, provider, url);
  const credentials = [...(apiKey ? [apiKey] : []), ...Object.values(options.headers ?? {})];
  const transport = options.transport as Transport;
  return {
    provider,
    endpoint: endpointAt(url, provider.modelsQuery),
    credentials,
    headers: headersFor(apiKey, options.headers),
    model: options.model?.trim() || provider.model,
    timeoutMs: checkTimeout(options.timeoutMs ?? 10_000),
    maxRetries: inRange("maxRetries", options.maxRetries ?? 2, 0),
    maxConcurrency: checkConcurrency(options.maxConcurrency),
    maxResponseBytes: inRange("maxResponseBytes", options.maxResponseBytes ?? 4 * 1024 * 1024, 1),
    strict: options.strict ?? true,
    transport: apiKey && options.keyOnDemand ? withKeyOnDemand(transport) : transport,
    clock: options.clock ?? systemClock,
    log: options.logger && logTo(options.logger, credentials),
  };
}
