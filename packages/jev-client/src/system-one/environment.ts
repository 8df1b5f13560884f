import { createFetchTransport } from "../http/fetch-transport.ts";
import type { Environment } from "../http/proxy.ts";
import type { Transport } from "../http/transport.ts";
import { GATEWAY_KEYS, isLocalServer, issuerOf, PROVIDERS, type ProviderName } from "./providers.ts";
import { type ClientOptions, checkOptions, providerFor } from "./settings.ts";

/** What a runtime has to offer by itself. */
export interface Platform {
  readonly env: Environment;
  createTransport(): Transport;
}

export const NEUTRAL: Platform = { env: {}, createTransport: createFetchTransport };

type Read = (name: string) => string | undefined;

const originOf = (url = ""): string | undefined => (URL.canParse(url) ? new URL(url).origin : undefined);

/** `TYPESAFE_API_KEY` belongs to the server at `TYPESAFE_BASE_URL`, or to TypeSafe if there is none. */
function keyFor(options: ClientOptions, read: Read): string | undefined {
  const provider = providerFor(options);
  const origin = originOf(options.baseUrl?.trim() || provider.baseUrl);
  const [apiKey, pairedUrl] = [read("TYPESAFE_API_KEY"), read("TYPESAFE_BASE_URL")];
  if (origin === originOf(pairedUrl ?? PROVIDERS.typesafe.baseUrl) && apiKey) return apiKey;

  const gateway = GATEWAY_KEYS[provider.name];
  if (gateway && origin === originOf(provider.baseUrl))
    return apiKey && issuerOf(apiKey) === provider.name ? apiKey : read(gateway.variable);
  // Any other URL may be anybody's server. Only naming the provider says that it is a relay to TypeSafe.
  const isTypeSafes = !pairedUrl || originOf(pairedUrl) === originOf(PROVIDERS.typesafe.baseUrl);
  return isTypeSafes && provider.name === "typesafe" ? apiKey : undefined;
}

/** Fills in what the caller left out from the `TYPESAFE_*` variables. Blank means unset. */
export function withEnvironment(given: ClientOptions, { env, createTransport }: Platform): ClientOptions {
  checkOptions(given);
  const options = { ...given, transport: given.transport ?? createTransport() };
  // A caller who names another provider does not mean TypeSafe's key to go there.
  if (options.provider && options.provider !== "typesafe") return options;
  const read: Read = (name) => env[name]?.trim() || undefined;
  const named = options.baseUrl
    ? undefined
    : (read("TYPESAFE_PROVIDER")?.toLowerCase() as ProviderName | undefined);
  const filled = {
    ...options,
    baseUrl: options.baseUrl ?? read("TYPESAFE_BASE_URL"),
    provider: options.provider ?? named,
    model: options.model ?? read("TYPESAFE_DEFAULT_MODEL"),
  };
  // When a variable turns a program to a local server, the key that is still set was most likely meant for another.
  const isLeftOver = !options.baseUrl && isLocalServer(providerFor(filled));
  return {
    ...filled,
    apiKey: options.apiKey ?? keyFor(filled, read),
    keyOnDemand: options.keyOnDemand ?? isLeftOver,
  };
}
