import { PROVIDER_NAMES, type ProviderName } from "@evenhand/jev-client";
import { fieldsIn, withFields } from "../model/jsonc.ts";
import type { Fields } from "../model/tool-call.ts";
import { FALLBACKS, type Fallback, MODES, type Mode, SCOPES, type Scope } from "../model/words.ts";
import { type Rule, readRules } from "../rules/rule.ts";
import { problemOfStrayKey } from "./stray-keys.ts";

/** Who judges: a System One server, the host's own model, or an OpenAI-compatible chat server. `none` is nobody. */
export type JudgeProvider = ProviderName | "host" | "chat" | "none";

/** The gate's settings. */
export interface GateConfig {
  readonly mode: Mode;
  readonly fallback: Fallback;
  readonly scope: Scope;
  /** The confidence that a choice or a score needs. */
  readonly threshold: number;
  /** Asks a judgment's choice in both orders. */
  readonly bothOrders: boolean;
  readonly provider?: JudgeProvider | undefined;
  readonly baseUrl?: string | undefined;
  readonly model?: string | undefined;
  /** Calls to ask the person about. */
  readonly rules?: readonly Rule[] | undefined;
}

export type Setting = Exclude<keyof GateConfig, "rules">;
/** New values by key. Null takes a key out, so that its default applies. */
export type SettingsChange = Partial<Record<Setting, unknown>>;

/** A config as it was read, with what was wrong in it. */
export interface LoadedConfig {
  /** With a `problem`, the strictest settings: a damaged file must not open the gate. */
  readonly config: GateConfig;
  readonly problem?: string | undefined;
  readonly ignoredKeys?: readonly string[];
}

/** The settings where there is no config: the gate is off. */
export const DEFAULT_CONFIG: GateConfig = {
  mode: "off",
  fallback: "continue",
  scope: "core",
  threshold: 0.5,
  bothOrders: false,
};

export const isBaseUrl = (text: unknown): boolean =>
  typeof text === "string" && /^https?:\/\/[^/@?]+(?:\/[^?]*)?$/i.test(text) && URL.canParse(text);

interface Values {
  /** Where the values can be listed. */
  readonly words?: readonly string[];
  readonly expected: string;
  allows(value: unknown): boolean;
}

const oneOf = (words: readonly string[]): Values => ({
  words,
  expected: `one of ${words.join(", ")}`,
  allows: (value) => words.includes(value as string),
});

/** What each setting may be. The file, the command and their messages all go by it. */
export const SCHEMA: Readonly<Record<Setting, Values>> = {
  mode: oneOf(MODES),
  fallback: oneOf(FALLBACKS),
  scope: oneOf(SCOPES),
  provider: oneOf([...PROVIDER_NAMES, "host", "chat", "none"]),
  baseUrl: {
    expected: "a URL that starts with https:// or http://, without a user or a query",
    allows: isBaseUrl,
  },
  model: { expected: "a model's name", allows: (value) => typeof value === "string" && value !== "" },
  threshold: {
    expected: "a number from 0 to 1",
    allows: (value) => typeof value === "number" && value >= 0 && value <= 1,
  },
  bothOrders: { expected: "true or false", allows: (value) => typeof value === "boolean" },
};
export const SETTINGS = Object.keys(SCHEMA) as Setting[];
const KEYS = [...SETTINGS, "rules"];

/** A word is read in any case. `jev` is an older name of the fallback `block`. */
function tidied(key: Setting, value: unknown): unknown {
  if (typeof value !== "string") return value;
  return SCHEMA[key].words ? value.trim().toLowerCase().replace(/^jev$/, "block") : value.trim();
}

/** What a config that cannot be used reads as. */
export function damagedConfig(problem: string): LoadedConfig {
  return { config: { ...DEFAULT_CONFIG, mode: "enforce", fallback: "block", scope: "wide" }, problem };
}

/**
 * Reads a config file's text, which is undefined where there is no file. `defaults` are the host's own values for the
 * keys that the file leaves out. Never throws, and never guesses: a damaged file reads as `enforce block`.
 */
export function readConfig(text: string | undefined, defaults: Fields = {}): LoadedConfig {
  const own = text === undefined ? {} : fieldsIn(text);
  if (typeof own === "string") return damagedConfig(own);
  // A file that names another judge does not inherit the address or the model of the default one.
  const { baseUrl: _baseUrl, model: _model, ...general } = defaults;
  const given: Fields = {
    ...(own.provider && own.provider !== defaults.provider ? general : defaults),
    ...own,
  };
  const set = SETTINGS.filter((key) => given[key] !== undefined);
  const fields = Object.fromEntries(set.map((key) => [key, tidied(key, given[key])]));
  // A file must say what an outage does, so that a mistyped "fallback" cannot weaken it. `protect` may need no judge.
  const required: Setting[] = text === undefined || fields.mode === "protect" ? [] : ["mode", "fallback"];
  const wrong = [...new Set([...required, ...set])].filter((key) => !SCHEMA[key].allows(fields[key]));
  const { rules, problems: ruleProblems } = readRules(given.rules);
  const ignoredKeys = Object.keys(own).filter((key) => !KEYS.includes(key));
  const lacksAddress = (fields.provider === "custom" || fields.provider === "chat") && !fields.baseUrl;
  const problems = [
    ...wrong.map((key) => `"${key}" must be ${SCHEMA[key].expected}`),
    lacksAddress && `the provider "${fields.provider}" needs a "baseUrl"`,
    ...ignoredKeys.map((key) => problemOfStrayKey(key, own, KEYS)),
    ...ruleProblems,
  ].filter(Boolean);
  if (problems.length > 0) return damagedConfig(problems.join("; "));
  const config = { ...DEFAULT_CONFIG, ...fields, ...(rules.length > 0 && { rules }) };
  return { config, ...(text !== undefined && { ignoredKeys }) };
}

/** The file's new text. Nothing is repaired: a wrong value stays unless the change replaces it. Throws as `withFields`. */
export function rewriteConfig(
  text: string | undefined,
  change: SettingsChange,
  defaults: Fields = {},
): string {
  const { mode, fallback } = readConfig(undefined, defaults).config;
  const current = text ?? JSON.stringify({ mode, fallback });
  const fields: Fields = Object(fieldsIn(current));
  return withFields(current, {
    // A sound file in `protect` may have left it out. In a damaged one it may be the very key that is wrong.
    ...(!fields.fallback && readConfig(text, defaults).config.mode === "protect" && { fallback }),
    ...(change.baseUrl && fields.provider === "none" ? { provider: null } : {}),
    ...(change.provider !== undefined &&
      change.provider !== fields.provider && { baseUrl: null, model: null }),
    ...change,
  });
}

const soundRules = new WeakSet<object>();

/** Empty if the rules are sound. A list is checked only once, as a config is loaded for every call. */
export function problemOfRules(rules: readonly object[]): string {
  const problem = soundRules.has(rules) ? "" : readRules(rules).problems.join("; ");
  if (!problem) soundRules.add(rules);
  return problem;
}

/** A config that a program built has not been through `readConfig`, and a bad rule in it must not lie dead. */
export function withRulesChecked(loaded: LoadedConfig): LoadedConfig {
  const problem = loaded.config.rules && problemOfRules(loaded.config.rules);
  return problem ? damagedConfig(problem) : loaded;
}

/** The name of the rule that guards the config file. */
export const CONFIG_RULE = "gate-config";
