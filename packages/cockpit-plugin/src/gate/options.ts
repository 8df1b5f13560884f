import {
  DEFAULT_CONFIG,
  damagedConfig,
  type GateConfig,
  judgesPrompts,
  type LoadedConfig,
  readConfig,
} from "@evenhand/gate-policy";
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
const DEFAULTS: GateConfig & Options = { ...DEFAULT_CONFIG, scope: "changes", strict: false };

const tidy = (value: unknown): unknown => (typeof value === "string" ? value.trim() || undefined : value);
const textOf = (value: unknown): string | undefined => tidy(value)?.toString();

/** `gateBaseUrl` for `baseUrl`. */
const optionFor = (key: string): string => `gate${key.charAt(0).toUpperCase()}${key.slice(1)}`;

const KNOWN = [...SETTINGS.map(optionFor), "jevApiKey", "jevProvider", "jevBaseUrl", "jevModel"];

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

export const asOptions = (config: object): Options =>
  Object.fromEntries(SETTINGS.map((key) => [optionFor(key), (config as Options)[key] ?? ""]));

export const asSettings = (options: Options): Options =>
  Object.fromEntries(
    SETTINGS.map((key) => [key, key === "strict" ? undefined : tidy(options[optionFor(key)])]),
  );

const judgeOf = ({ provider, baseUrl }: Partial<GateConfig>) =>
  openJudge({ provider, baseUrl, getKey: () => undefined });

/** What the options make of the keys that the config file leaves out. */
export function defaultsIn(options: Options): Options {
  const settings = settingsIn(options);
  // A server of no named provider is asked for no key, but this key was given together with its address.
  const isOwnServer = keyFor(options, textOf(settings.baseUrl)) && judgeOf(settings).provider === "custom";
  return isOwnServer ? { ...settings, provider: "custom" } : settings;
}

/** Options are typed by hand, and a mistyped one may be the one that names the judge. */
const strayOption = (options: Options): string | undefined =>
  Object.keys(options).find((name) => /^(?:jev|gate)/i.test(name) && !KNOWN.includes(name));

/** The key, if `url` is the address that it was given for. No command can change that address. */
export function keyFor(options: Options, url: string | undefined): string | undefined {
  const key = textOf(options.jevApiKey);
  return key && url && !strayOption(options) && url === judgeOf(sharedService(options)).url ? key : undefined;
}

/** Names, in a problem, the options that the wrong values came from. */
function inOptionWords(problem: string, options: Options): string {
  const isShared = (key: string): boolean =>
    !tidy(options[optionFor(key)]) && Boolean(sharedService(options)[key]);
  return problem.replace(new RegExp(`"(${SETTINGS.join("|")})"`, "g"), (_, key) =>
    isShared(key) ? optionFor(key).replace("gate", "jev") : optionFor(key),
  );
}

/** The config file's text, over the options. */
export function loadOver(options: Options, text: string | undefined): LoadedConfig {
  const [defaults, stray] = [defaultsIn(options), strayOption(options)];
  // A gate that was never set up costs a start no schema.
  if (text === undefined && JSON.stringify(defaults) === JSON.stringify(settingsIn({})))
    return { config: DEFAULTS };
  const loaded = readConfig(text, defaults);
  if (!loaded.problem && !stray) return loaded;
  // A mistake in an option that the router shares must not close a gate that needs no judge.
  const unjudged = readConfig(text, { mode: defaults.mode, fallback: "block" });
  if (!unjudged.problem && !judgesPrompts(unjudged.config.mode))
    return { config: { ...unjudged.config, provider: "none" } };
  if (!loaded.problem)
    return damagedConfig(`there is no option ${JSON.stringify(stray)}; the options are ${KNOWN.join(", ")}`);
  const isOfOptions = loaded.problem === readConfig(undefined, defaults).problem;
  return isOfOptions ? damagedConfig(inOptionWords(loaded.problem, options)) : loaded;
}
