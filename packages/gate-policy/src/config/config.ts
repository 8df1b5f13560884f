import { PROVIDER_NAMES, type ProviderName } from "@evenhand/jev-client";
import * as z from "zod/mini";
import { parseJsonc } from "../model/jsonc.ts";
import type { Fields } from "../model/tool-call.ts";
import { FALLBACKS, type Fallback, MODES, type Mode, SCOPES, type Scope } from "../model/words.ts";
import { type Rule, readRules } from "../rules/rule.ts";
import { problemOfStrayKey } from "./stray-keys.ts";

/** Who judges: a System One server, the host's own model, or an OpenAI-compatible chat server. `none` is nobody. */
export type JudgeProvider = ProviderName | "host" | "chat" | "none";
export const JUDGE_PROVIDERS: readonly JudgeProvider[] = [...PROVIDER_NAMES, "host", "chat", "none"];

/** The gate's settings. */
export interface GateConfig {
  readonly mode: Mode;
  /** What happens when the judge cannot be asked. */
  readonly fallback: Fallback;
  /**
   * `core` guards the tools that edit files or run commands, `wide` every call not known to be read-only, and `changes`
   * the same, less shell commands that provably only read.
   */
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

/** The settings where there is no config: the gate is off. */
export const DEFAULT_CONFIG: GateConfig = {
  mode: "off",
  fallback: "continue",
  scope: "core",
  threshold: 0.5,
  bothOrders: false,
};

/** A config as it was read, with what was wrong in it. */
export interface LoadedConfig {
  /** With a `problem`, the strictest settings: a damaged file must not open the gate. */
  readonly config: GateConfig;
  readonly problem?: string | undefined;
  readonly ignoredKeys?: readonly string[];
}

const word = (words: readonly string[]) =>
  z.string().check(
    // `jev` is an older name of the fallback `block`.
    z.overwrite((given) => given.trim().toLowerCase().replace(/^jev$/, "block")),
    z.refine((given) => words.includes(given)),
  );

export const isBaseUrl = (text: string): boolean =>
  /^https?:\/\/[^/@?]+(?:\/[^?]*)?$/i.test(text) && URL.canParse(text);

const Config = z.lazy(() =>
  z.object({
    mode: word(MODES),
    fallback: word(FALLBACKS),
    scope: z.optional(word(SCOPES)),
    threshold: z.optional(z.number().check(z.gte(0), z.lte(1))),
    bothOrders: z.optional(z.boolean()),
    provider: z.optional(word(JUDGE_PROVIDERS)),
    baseUrl: z.optional(z.string().check(z.trim(), z.refine(isBaseUrl))),
    model: z.optional(z.string().check(z.trim(), z.minLength(1))),
  }),
);

const EXPECTED: Readonly<Record<keyof z.infer<typeof Config>, string>> = {
  mode: `one of ${MODES.join(", ")}`,
  fallback: `one of ${FALLBACKS.join(", ")}`,
  scope: `one of ${SCOPES.join(", ")}`,
  threshold: "a number from 0 to 1",
  bothOrders: "true or false",
  provider: `one of ${JUDGE_PROVIDERS.join(", ")}`,
  baseUrl: "a URL that starts with https:// or http://, without a user or a query",
  model: "a model's name",
};
const KEYS = [...Object.keys(EXPECTED), "rules"];

/** What a config that cannot be used reads as. */
export function damagedConfig(problem: string): LoadedConfig {
  return { config: { ...DEFAULT_CONFIG, mode: "enforce", fallback: "block", scope: "wide" }, problem };
}

/** The fields that the file sets, or why it has none. The parser's message may quote the file, so it is not passed on. */
export function fieldsIn(text: string): Fields | string {
  if (text.trim() === "") return "it is empty";
  try {
    const value = parseJsonc(text);
    if (typeof value !== "object" || value === null || Array.isArray(value)) return "it is not a JSON object";
    return Object.fromEntries(Object.entries(value).filter(([, item]) => item !== null));
  } catch {
    return "it is not valid JSON in UTF-8, with straight double quotes";
  }
}

/** A file that names another judge does not inherit the address or the model of the default one. */
function withDefaults(fields: Fields, defaults: Fields): Fields {
  const { baseUrl: _baseUrl, model: _model, ...general } = defaults;
  const isSameJudge = fields.provider === undefined || fields.provider === defaults.provider;
  return { ...(isSameJudge ? defaults : general), ...fields };
}

/**
 * Reads a config file's text, which is undefined where there is no file. `defaults` are the host's own values for the
 * keys that the file leaves out. Never throws, and never guesses: a damaged file reads as `enforce block`.
 */
export function readConfig(text: string | undefined, defaults: Fields = {}): LoadedConfig {
  const own = text === undefined ? {} : fieldsIn(text);
  if (typeof own === "string") return damagedConfig(own);
  const fields = withDefaults(own, defaults);
  // A file must say what an outage does, so that a mistyped "fallback" cannot weaken it. `protect` may need no judge.
  const implied = text === undefined || fields.mode === "protect" ? DEFAULT_CONFIG : {};
  const { data, error } = Config.safeParse({ ...implied, ...fields });
  const wrong = new Set(error?.issues.map(({ path }) => path[0] as keyof typeof EXPECTED));
  const { rules, problems: ruleProblems } = readRules(fields.rules);
  const ignoredKeys = Object.keys(own).filter((key) => !KEYS.includes(key));
  const problems = [
    ...[...wrong].map((key) => `"${key}" must be ${EXPECTED[key]}`),
    ...(["custom", "chat"].includes(data?.provider ?? "") && !data?.baseUrl
      ? [`the provider "${data?.provider}" needs a "baseUrl"`]
      : []),
    ...ignoredKeys.flatMap((key) => problemOfStrayKey(key, own, KEYS) ?? []),
    ...ruleProblems,
  ];
  if (problems.length > 0) return damagedConfig(problems.join("; "));
  const config = { ...DEFAULT_CONFIG, ...data, ...(rules.length > 0 && { rules }) } as GateConfig;
  return { config, ...(text !== undefined && { ignoredKeys }) };
}

const soundRules = new WeakSet<object>();

/** Empty if the rules are sound. */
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

export const CONFIG_RULE = "gate-config";

/** Makes an agent's change to the config file ask, or one edit would switch the gate off. A `?` stands for an odd sign. */
export const ruleForConfig = (path: string): Rule => ({
  name: CONFIG_RULE,
  paths: [path.replaceAll("\\", "/").replace(/[{}[\](),*$|]/g, "?")],
});
