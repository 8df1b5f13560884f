import { DEFAULT_CONFIG, type GateConfig } from "@evenhand/gate-policy";
import { openJudge } from "@evenhand/jev-client";

export type Options = Readonly<Record<string, unknown>>;

/** Rows hold a digest of these in this order, `strict` among them, although nothing reads that one any more. */
const SETTINGS = [
  "provider",
  "baseUrl",
  "model",
  "scope",
  "threshold",
  "bothOrders",
  "strict",
  "fallback",
  "mode",
];
const DEFAULTS: Options = { ...DEFAULT_CONFIG, scope: "changes", strict: false };

const tidy = (value: unknown): unknown => (typeof value === "string" ? value.trim() || undefined : value);
const textOf = (value: unknown): string | undefined => tidy(value)?.toString();

/** `gateBaseUrl` for `baseUrl`. */
const optionFor = (key: string): string => `gate${key.charAt(0).toUpperCase()}${key.slice(1)}`;

/** The service that the router's options name, and that their key belongs to. */
const sharedService = (options: Options): Options => ({
  provider: textOf(options.jevProvider)?.toLowerCase(),
  baseUrl: textOf(options.jevBaseUrl),
  model: textOf(options.jevModel),
});

/** The plugin's options, as the keys of a config. They hold no API key. */
export function settingsIn(options: Options): Options {
  const [own, shared] = [textOf(options.gateProvider)?.toLowerCase(), sharedService(options)];
  const isShared = own !== "host" && (!own || !shared.provider || own === shared.provider);
  const entries = SETTINGS.map((key) => [
    key,
    tidy(options[optionFor(key)]) ?? (isShared ? shared[key] : undefined) ?? DEFAULTS[key],
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

export const asOptions = (settings: Options): Options =>
  Object.fromEntries(SETTINGS.flatMap((key) => (key in settings ? [[optionFor(key), settings[key]]] : [])));

export const asSettings = (options: Options): Options =>
  Object.fromEntries(
    SETTINGS.flatMap((key) => (optionFor(key) in options ? [[key, tidy(options[optionFor(key)])]] : [])),
  );

/** Names, in a problem, the options that the wrong values came from. */
export function inOptionWords(problem: string, options: Options): string {
  const isShared = (key: string): boolean =>
    !tidy(options[optionFor(key)]) && Boolean(sharedService(options)[key]);
  return problem.replace(new RegExp(`"(${SETTINGS.join("|")})"`, "g"), (_, key) =>
    isShared(key) ? optionFor(key).replace("gate", "jev") : optionFor(key),
  );
}

const judgeOf = ({ provider, baseUrl }: Partial<GateConfig>) => openJudge({ provider, baseUrl, env: {} });

/** The config, and the key if the config leads to the address that the key was given for. No command can change that address. */
export function withKey(
  config: GateConfig,
  options: Options,
): { config: GateConfig; key?: string | undefined } {
  const key = textOf(options.jevApiKey);
  if (!key) return { config };
  const { url, provider } = judgeOf(config);
  if (url === undefined || url !== judgeOf(sharedService(options)).url) return { config };
  // A server of no named provider is asked for no key, but this one was given together with its address.
  return { config: provider === "custom" ? { ...config, provider } : config, key };
}
