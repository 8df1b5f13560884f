import type { AnswerTo, Content, Question } from "@evenhand/jev-client";
import { UNPARSED } from "../shell/call.ts";
import { traceCommand } from "../shell/trace.ts";

/** A tool call that is about to run, in no host's terms. */
export interface PendingCall {
  readonly id: string;
  readonly tool: string;
  readonly input: unknown;
  /** A POSIX shell's command. */
  readonly command?: string | undefined;
  /** Where it runs, if not where the workspace says. May be relative. */
  readonly cwd?: string | undefined;
  /** The paths that an edit tool changes, and those that it deletes. */
  readonly writes?: readonly string[] | undefined;
  readonly deletes?: readonly string[] | undefined;
  /** It changes no file, so only a rule's `tools` can hold it. */
  readonly isFree?: boolean | undefined;
}

/** Which calls a rule is about: those that match any one entry. */
export interface RuleScope {
  readonly name: string;
  /** Files that may not be changed, as in a `.gitignore`. */
  readonly paths?: readonly string[];
  /** A program and some of its words, such as `git push --force`. */
  readonly commands?: readonly string[];
  /** Tools by name, in any case. `*` is a wildcard. */
  readonly tools?: readonly string[];
}

/** A rule in plain words. With no `forbid`, every call in its scope asks the person. */
export interface Rule extends RuleScope {
  /** What the judge is asked whether the call does. */
  readonly forbid?: string;
}

/** A rule as code. Make it with `defineRule`. */
export interface CodeRule<Q extends Question = Question> extends RuleScope {
  /** A choice or a score is asked in both orders, and `allow` sees its answer only if they agree. */
  readonly question: Q;
  /** What the judge reads. Default: the tool's name and input. Credentials in it are masked. */
  state?(call: PendingCall): Content | Promise<Content>;
  /** Anything but `true`, a throw included, asks the person. */
  allow(answer: AnswerTo<Q>, call: PendingCall): boolean;
}

export interface ReadRules {
  readonly rules: readonly Rule[];
  /** Each names the rule, the key and what is allowed. */
  readonly problems: readonly string[];
}

const LISTS = ["paths", "commands", "tools"] as const;
const KEYS = ["name", ...LISTS, "forbid"];
const MAX_RULES = 200;
const MAX_WILDCARDS = 6;
const MAX_TEXT = 1000;

const isText = (value: unknown): value is string =>
  typeof value === "string" && value.trim() !== "" && value.length <= MAX_TEXT;

const faultOf = (entry: string): string | false =>
  (/[\uFFFD\p{Cc}\p{Cf}]|[^\S ]/u.test(entry) && "has an invisible or unreadable character") ||
  // Each one multiplies the ways in which a match can be tried.
  (entry.split(/\*+/).length > MAX_WILDCARDS + 1 && `has more than ${MAX_WILDCARDS} wildcards`);

/** Why an entry could never match, if that is so. */
const FAULTS: Record<(typeof LISTS)[number], (entry: string) => string | false> = {
  paths: (entry) =>
    (entry.startsWith("!") && 'starts with "!", but a rule cannot make exceptions') ||
    (entry.includes("\\") && 'has a backslash: write folders with "/"') ||
    (/^\^|\$$|\(.*\|.*\)|^\$/.test(entry) && "is not a pattern of * and {a,b}") ||
    (/, /.test(entry) && "has a comma: give each path an entry of its own") ||
    (entry.split("{").length !== entry.split("}").length && "has a brace with no partner"),
  commands: (entry) =>
    // An operator outside quotes, an expansion, an assignment or a regular expression.
    (/[|&;<>()]/.test(entry.replace(/\\.|'[^']*'|"[^"]*"/g, "")) ||
      /[$`]|^[^\w./~*]|^\w+=|\.\*/.test(entry) ||
      (traceCommand(entry, { cwd: "/" })[0]?.program ?? UNPARSED) === UNPARSED) &&
    "is not one program with its words, such as npm publish",
  tools: (entry) => !/^[\w.:/*-]+$/.test(entry) && "is not a tool's name, with or without *",
};

function problemsOf(rule: Record<string, unknown>, keys: readonly string[]): string[] {
  const problems = Object.keys(rule)
    .filter((key) => !keys.includes(key))
    .map((key) => `${JSON.stringify(key)} is not a key of a rule: use ${keys.join(", ")}`);
  if (!isText(rule.name)) problems.push('"name" must be a text');
  if (rule.forbid !== undefined && !isText(rule.forbid))
    problems.push(`"forbid" must be a sentence of at most ${MAX_TEXT} characters`);
  for (const key of LISTS) {
    const list = rule[key] ?? [];
    if (!Array.isArray(list) || !list.every(isText)) problems.push(`"${key}" must be a list of texts`);
    else
      for (const entry of list) {
        const fault = faultOf(entry) || FAULTS[key](entry.trim());
        if (fault) problems.push(`${JSON.stringify(entry)} in "${key}" ${fault}`);
      }
  }
  if (problems.length === 0 && LISTS.every((key) => !(rule[key] as unknown[] | undefined)?.length))
    problems.push('it needs at least one entry in "paths", "commands" or "tools"');
  return problems;
}

/** Reads the `rules` of a config or of a project's file. A rule with a problem is left out, so do not go on in silence. */
export function readRules(value: unknown = []): ReadRules {
  if (!Array.isArray(value) || value.length > MAX_RULES)
    return { rules: [], problems: [`"rules" must be a list of at most ${MAX_RULES} rules`] };
  const rules: Rule[] = [];
  const problems = value.flatMap((rule, at) => {
    const isObject = typeof rule === "object" && rule !== null && !Array.isArray(rule);
    const found = isObject ? problemsOf(rule, KEYS) : ['it must be an object with a "name"'];
    if (found.length === 0) rules.push(rule);
    return found.map(
      (problem) => `rule ${isText(rule?.name) ? JSON.stringify(rule.name) : at + 1}: ${problem}`,
    );
  });
  return { rules, problems };
}

/**
 * A typed question about a call, and a function of the answer that allows it. Throws a `TypeError` for a rule that
 * could never apply.
 * @example defineRule({ name: "refunds", tools: ["refund"], question: bool("Was it damaged?"), allow: (a) => a.probability > 0.9 })
 */
export function defineRule<const Q extends Question>(rule: CodeRule<Q>): CodeRule<Q> {
  const problems = problemsOf({ ...rule }, ["name", ...LISTS, "question", "state", "allow"]);
  if (!/^(?:choice|score|bool)$/.test(rule.question?.type))
    problems.push('"question" must come from choice, score or bool');
  if (typeof rule.allow !== "function") problems.push('"allow" must be a function');
  if (problems.length > 0) throw new TypeError(`Rule ${JSON.stringify(rule.name)}: ${problems.join("; ")}.`);
  return rule;
}
