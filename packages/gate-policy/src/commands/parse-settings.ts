import type { Setting, SettingsChange } from "../config/config.ts";
import { type GateConfig, VALUES } from "../config/config.ts";
import { FALLBACKS, MODES, SCOPES } from "../model/words.ts";

const SWITCH = ["on", "off"];

/** Each setting's values, or a placeholder for them, and what it is for. */
export const SETTINGS: Readonly<Record<Setting, { values: readonly string[] | string; about: string }>> = {
  mode: { values: MODES, about: "how much the gate does" },
  fallback: { values: FALLBACKS, about: "what happens when the judge cannot answer" },
  scope: { values: SCOPES, about: "which calls enforce holds" },
  provider: { values: VALUES.provider, about: "who judges; host and chat need no TypeSafe key" },
  baseUrl: { values: "URL", about: "the judge's address" },
  model: { values: "NAME", about: "the judge's model" },
  threshold: { values: "0..1", about: "the confidence that is enough" },
  bothOrders: { values: SWITCH, about: "ask a choice in both orders" },
};

/** The settings that this provider does not read. */
export function unusedSettings({ provider }: GateConfig): readonly Setting[] {
  if (provider === "host") return ["baseUrl", "model", "threshold", "bothOrders"];
  return provider === "chat" ? ["bothOrders"] : [];
}

const TRUTHS: Readonly<Record<string, boolean>> = { on: true, true: true, off: false, false: false };

export const settingNamed = (word: string): Setting | undefined =>
  (Object.keys(SETTINGS) as Setting[]).find(
    (key) => key.toLowerCase() === word.toLowerCase().replace(/[_-]/g, ""),
  );

export function describeValues(key: Setting): string {
  const { values } = SETTINGS[key];
  return typeof values === "string" ? values : values.join("|");
}

/** Undefined if the word is no value of this setting. A URL and a range are the config's to check. */
function readValue(key: Setting, word: string): unknown {
  const { values } = SETTINGS[key];
  const lower = word.toLowerCase();
  if (values === SWITCH) return Object.hasOwn(TRUTHS, lower) ? TRUTHS[lower] : undefined;
  if (key === "threshold") return /^\d*\.?\d+$/.test(word) ? Number(word) : undefined;
  if (typeof values === "string") return word.replace(/^(["'])(.*)\1$/, "$2");
  return values.find((value) => value === lower);
}

/** Reads `[MODE [FALLBACK]] [KEY VALUE]…`. A string says what is wrong with a value; undefined is a word that is no setting. */
export function parseSettings(args: string): SettingsChange | string | undefined {
  const words = args
    .trim()
    .split(/\s+/)
    .flatMap((word) => /^([\w-]+)=(.+)$/.exec(word)?.slice(1) ?? [word]);
  const take = (choices: readonly string[]): string | undefined =>
    choices.includes(words[0]?.toLowerCase() ?? "") ? words.shift()?.toLowerCase() : undefined;
  take(["set"]);
  const mode = take(MODES);
  const fallback = mode && take(FALLBACKS);
  const change: SettingsChange = { ...(mode && { mode }), ...(fallback && { fallback }) };
  for (let index = 0; index < words.length; index += 2) {
    const [key, word = ""] = [settingNamed(words[index] ?? ""), words[index + 1]];
    if (!key) return undefined;
    const isReset = word === "default" && key !== "mode" && key !== "fallback";
    change[key] = isReset ? null : readValue(key, word);
    if (word === "" || change[key] === undefined) return `${key} takes ${describeValues(key)}.`;
  }
  return Object.keys(change).length > 0 ? change : undefined;
}
