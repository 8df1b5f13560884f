import { GROUNDS, type Ground, STREAK_FOR_EFFORT, STREAK_FOR_GROUND } from "../model/ground.ts";
import { FEATURES, type Feature, type Route, routeOfFeatures } from "../model/route.ts";
import { oneOf } from "./patterns.ts";
import { wishAboutSubagents } from "./replies.ts";
import { GROUND_RULES } from "./rules/ground-rules.ts";
import {
  ARCHITECTURE_RULES,
  HINT_OF_OPUS,
  SECURITY_RULES,
  STORES,
  withFamilies,
} from "./rules/opus-rules.ts";
import type { Signal, Wording } from "./rules/wording.ts";
import { DEBUGGING_RULES, SCALE_RULES } from "./rules/work-rules.ts";
import { isNegatedAt, sentencesInOwnVoice } from "./voice.ts";

/** The words that set off a rule. Shown on request, never recorded. */
interface RuleMatch {
  readonly signal: Signal;
  readonly words: string;
  /** The rule's name, which stays the same between versions. */
  readonly rule?: string;
}

/** What the rules found in a message. */
export interface RuleResult {
  /** Any route but `direct` settles the task, and no reader is asked. */
  readonly route: Route;
  readonly features: readonly Feature[];
  readonly grounds: readonly Ground[];
  readonly matches: readonly RuleMatch[];
  /** What the person said about using subagents, if anything. */
  readonly subagents?: "refused" | "wanted";
}

export const WORDINGS: readonly Wording[] = [
  ...GROUND_RULES,
  ...SECURITY_RULES,
  ...ARCHITECTURE_RULES,
  ...DEBUGGING_RULES,
  ...SCALE_RULES,
];

/**
 * Whatever a wording or a wish about subagents matches has a word that begins with one of these. Most messages and
 * most sentences have none, and cost this one scan. A new wording needs its word here.
 */
export const KEYWORD: RegExp = new RegExp(
  `\\b${oneOf(`
    opus|architect|rearchitect|release|sub-?agent|agent|delegat|yourself
    auth|oauth|oidc|openid|saml|sso|sign-|signing|signed|pkce|2fa|mfa|two-factor|passkey|password|webauthn|rbac|role-based
    access control|login|logging|logged|credentials|jwt|refresh token|encryption|cors|security|permission|sandboxing
    xss|csrf|ssrf|injection|traversal|escalation|fixation|hijacking|code execution|threat|(?:an)?other (?:user|customer|tenant)
    someone|somebody|data model|domain model|boundaries|monolith|microservices|backend|whole|entire
    migrat|port |move |switch|convert|rewrite|transition|replace|swap|(?:which|what) d(?:ata|b)|${STORES}
    race|deadlock|livelock|leak|heisenbug|flak|deflake|intermittent|(?:non)?deterministic|reproduce|sometimes|random
    occasionally|sporadically|every (?:so|now)|a while|locally|[oi]n (?:my|dev|local)|only|slow|sluggish|laggy
    tak(?:e|es|ing) (?:so|forever|ages|this|over|almost|about|\\d)|(?:find|list|locate|me|map|down) (?:all|every)
    code ?base|repo\\b|repository|monorepo|project|independent|unrelated`).replace(/ (?!\?)/g, "[\\s*]+")}`,
);

const CONTEXT_LENGTH = 200;

function findInSentence(wording: Wording, sentence: string, spelled: string): string | undefined {
  const { cue, position, followedBy, unless, unlessAfter } = wording;
  if (!cue.test(spelled)) return undefined;
  const pattern = wording.pattern();
  pattern.lastIndex = 0;
  for (let match = pattern.exec(spelled); match; match = pattern.exec(spelled)) {
    const { index: start } = match;
    const end = pattern.lastIndex;
    const before = sentence.slice(Math.max(0, start - CONTEXT_LENGTH), start);
    const isInPlace =
      (position?.(before) ?? true) && (followedBy?.test(sentence.slice(end, end + CONTEXT_LENGTH)) ?? true);
    const isCancelled = (): boolean | undefined =>
      before !== "" && (isNegatedAt(sentence, start) || unlessAfter?.test(before));
    if (isInPlace && !isCancelled()) return unless?.test(sentence) ? undefined : sentence.slice(start, end);
    // The words that count may begin within those that did not.
    pattern.lastIndex = start + 1;
  }
  return undefined;
}

/** `telling` are those of the `sentences` that have a keyword. */
function findWordings(sentences: readonly string[], telling: readonly string[]): RuleMatch[] {
  const text = telling.join("\n");
  const families = withFamilies(text);
  const found: RuleMatch[] = [];
  for (const wording of WORDINGS) {
    const { name, signal, cue, readsFamilies, alongWith } = wording;
    const spelled = readsFamilies ? families : text;
    if (!cue.test(spelled)) continue;
    let words: string | undefined;
    spelled.split("\n").forEach((line, index) => {
      words ??= findInSentence(wording, telling[index] ?? "", line);
    });
    if (words && (!alongWith || sentences.some((each) => alongWith.test(each))))
      found.push({ signal, words, rule: name });
  }
  return found;
}

/** A longer message asks for more than one thing, as a rule, and a phrase in it is often only an aside. */
const LONGEST_PLAIN_REQUEST = 240;

/** Whether the message may hold a feature of higher priority than those found, which only a reader can judge. */
function mayBeOutranked(found: readonly RuleMatch[], sentences: readonly string[]): boolean {
  const signals: string[] = found.map(({ signal }) => signal);
  if (signals.length === 0 || GROUNDS.some((ground) => signals.includes(ground))) return false;
  const text = sentences.join("\n");
  const rest = found.reduce((left, { words }) => left.replace(words, ""), text);
  return text.length > LONGEST_PLAIN_REQUEST || HINT_OF_OPUS.test(rest);
}

export function applyRules(ownWords: string, failureStreak = 0): RuleResult {
  const lowerCase = ownWords.toLowerCase();
  const sentences = KEYWORD.test(lowerCase) ? sentencesInOwnVoice(lowerCase) : [];
  const telling = sentences.filter((sentence) => KEYWORD.test(sentence));
  const found = telling.length > 0 ? findWordings(sentences, telling) : [];
  const matches = mayBeOutranked(found, sentences) ? [] : found;
  const signals = new Set<Signal | Ground>(matches.map(({ signal }) => signal));
  if (failureStreak >= STREAK_FOR_EFFORT) signals.add("debugging");
  if (failureStreak >= STREAK_FOR_GROUND) signals.add("repeated-failure");

  const grounds = GROUNDS.filter((ground) => signals.has(ground));
  const features = FEATURES.filter((feature) => signals.has(feature));
  const route = grounds.length > 0 ? "opus" : routeOfFeatures(features);
  const subagents = wishAboutSubagents(telling);
  return { route, features, grounds, matches, ...(subagents && { subagents }) };
}
