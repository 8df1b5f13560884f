import { isLocalServer, issuerOf, PROVIDERS, type ProviderName, providerFor } from "./providers.ts";
import type { ClientOptions } from "./settings.ts";

/** Blank means unset. */
const read = (name: string): string | undefined => process.env[name]?.trim() || undefined;

const originOf = (url = ""): string | undefined => (URL.canParse(url) ? new URL(url).origin : undefined);

/** `TYPESAFE_API_KEY` belongs to the server at `TYPESAFE_BASE_URL`, or to TypeSafe if there is none. */
function keyFor(options: ClientOptions): string | undefined {
  const provider = providerFor(options);
  const origin = originOf(options.baseUrl?.trim() || provider.baseUrl);
  const apiKey = read("TYPESAFE_API_KEY");
  const pairedOrigin = originOf(read("TYPESAFE_BASE_URL") ?? PROVIDERS.typesafe.baseUrl);
  if (origin === pairedOrigin && apiKey) return apiKey;
  if (provider.keyVariable && origin === originOf(provider.baseUrl))
    return apiKey && issuerOf(apiKey) === provider ? apiKey : read(provider.keyVariable);
  // Any other URL may be anybody's server. Only naming the provider says that it is a relay to TypeSafe.
  return provider === PROVIDERS.typesafe && pairedOrigin === originOf(provider.baseUrl) ? apiKey : undefined;
}

/** Fills in what the caller left out from the `TYPESAFE_*` variables. */
export function withEnvironment(options: ClientOptions): ClientOptions {
  // A caller who names another provider does not mean TypeSafe's key to go there.
  if (options.provider && options.provider !== "typesafe") return options;
  const named = options.baseUrl ? undefined : (read("TYPESAFE_PROVIDER")?.toLowerCase() as ProviderName);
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
    apiKey: options.apiKey ?? keyFor(filled),
    keyOnDemand: options.keyOnDemand ?? (isLeftOver || undefined),
  };
}
