// A plugin's flat options, such as `gateMode` and `jevBaseUrl`, as the defaults of a config file.
import { openJudge } from "@evenhand/jev-client";
import type { Fields } from "../model/tool-call.ts";
import { judgesPrompts } from "../model/words.ts";
import { DEFAULT_CONFIG, damagedConfig, type GateConfig, type LoadedConfig, readConfig } from "./config.ts";

/** Stored choices hold a digest of these in this order, `strict` among them, although nothing reads that one any more. */
const KEYS = [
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
const DEFAULTS: Fields = { ...DEFAULT_CONFIG, scope: "changes", strict: false };

/** `gateBaseUrl` for `baseUrl`. The `jev` options name the service that the router uses too, and that their key is for. */
const optionFor = (key: string, prefix = "gate"): string =>
  prefix + key.replace(/^./, (first) => first.toUpperCase());

function valueIn(options: Fields, key: string, prefix?: string): unknown {
  const value = options[optionFor(key, prefix)];
  if (typeof value !== "string") return value;
  return (key === "provider" && prefix ? value.toLowerCase() : value).trim() || undefined;
}

const byKey = (valueFor: (key: string) => unknown): Fields =>
  Object.fromEntries(KEYS.map((key) => [key, valueFor(key)]).filter(([, value]) => value !== undefined));

export const asOptions = (config: Fields): Fields =>
  Object.fromEntries(KEYS.map((key) => [optionFor(key), config[key] ?? ""]));

export const asSettings = (options: Fields): Fields =>
  byKey((key) => (key === "strict" ? undefined : valueIn(options, key)));

export interface Options {
  /** As the keys of a config. They hold no API key. */
  readonly settings: Fields;
  /** What they make of the keys that the config file leaves out. */
  readonly defaults: Fields;
  /** The key, if `url` is the address that it was given for. No command can change that address. */
  keyFor(url: unknown): string | undefined;
  /** The config file's text, over the options. */
  loadOver(text: string | undefined): LoadedConfig;
}

export function readOptions(options: Fields): Options {
  const known = [...KEYS.map((key) => optionFor(key)), "jevApiKey", "jevProvider", "jevBaseUrl", "jevModel"];
  // Options are typed by hand, and a mistyped one may be the one that names the judge.
  const stray = Object.keys(options).find((name) => /^(?:jev|gate)/i.test(name) && !known.includes(name));
  const shared = byKey((key) => valueIn(options, key, "jev"));
  const own = valueIn(options, "provider", "gate");
  const isShared = own !== "host" && (!own || !shared.provider || own === shared.provider);
  const settings = byKey(
    (key) => valueIn(options, key) ?? (isShared ? shared[key] : undefined) ?? DEFAULTS[key],
  );
  const judgeOf = ({ provider, baseUrl }: Partial<GateConfig>) =>
    openJudge({ provider, baseUrl, getKey: () => undefined });

  function keyFor(url: unknown): string | undefined {
    const key = valueIn(options, "apiKey", "jev");
    return key && url && !stray && url === judgeOf(shared).url ? String(key) : undefined;
  }

  // A server of no named provider is asked for no key, but this key was given together with its address.
  const isOwnServer = keyFor(settings.baseUrl) && judgeOf(settings).provider === "custom";
  const defaults = isOwnServer ? { ...settings, provider: "custom" } : settings;

  function loadOver(text: string | undefined): LoadedConfig {
    const loaded = readConfig(text, defaults);
    if (!loaded.problem && !stray) return loaded;
    // A mistake in an option that the router shares must not close a gate that needs no judge.
    const { config, problem } = readConfig(text, { mode: defaults.mode, fallback: "block" });
    if (!problem && !judgesPrompts(config.mode)) return { config: { ...config, provider: "none" } };
    if (!loaded.problem)
      return damagedConfig(
        `there is no option ${JSON.stringify(stray)}; the options are ${known.join(", ")}`,
      );
    if (loaded.problem !== readConfig(undefined, defaults).problem) return loaded;
    const inOptionWords = (quoted: string, key: string): string =>
      KEYS.includes(key) ? optionFor(key, !valueIn(options, key) && shared[key] ? "jev" : "gate") : quoted;
    return damagedConfig(loaded.problem.replace(/"(\w+)"/g, inOptionWords));
  }

  return { settings, defaults, keyFor, loadOver };
}
