import { GROUNDS, type Ground, STREAK_FOR_EFFORT, STREAK_FOR_GROUND } from "../model/ground.ts";
import { FEATURES, type Feature, type Route, routeOfFeatures } from "../model/route.ts";
import { wishAboutSubagents } from "./replies.ts";
import { HINT_OF_OPUS, WORDINGS } from "./rules/all-rules.ts";
import { withFamilies } from "./rules/platforms.ts";
import type { Signal, Wording } from "./rules/wording.ts";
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

/** `spelled` is the sentences, one a line, as this wording reads them. */
function findWording(wording: Wording, sentences: readonly string[], spelled: string): RuleMatch | undefined {
  const { name, signal, cue, alongWith } = wording;
  if (!cue.test(spelled)) return undefined;
  for (const [index, line] of spelled.split("\n").entries()) {
    const words = findInSentence(wording, sentences[index] ?? "", line);
    if (words === undefined) continue;
    return alongWith && !sentences.some((each) => alongWith.test(each))
      ? undefined
      : { signal, words, rule: name };
  }
  return undefined;
}

/** A longer message asks for more than one thing, as a rule, and a phrase in it is often only an aside. */
const LONGEST_PLAIN_REQUEST = 240;

/** Whether the message may hold a feature of higher priority than those found, which only a reader can judge. */
function mayBeOutranked(found: readonly RuleMatch[], text: string): boolean {
  const signals: string[] = found.map(({ signal }) => signal);
  if (signals.length === 0 || GROUNDS.some((ground) => signals.includes(ground))) return false;
  const rest = found.reduce((left, { words }) => left.replace(words, ""), text);
  return HINT_OF_OPUS.test(rest) || text.length > LONGEST_PLAIN_REQUEST;
}

export function applyRules(ownWords: string, failureStreak = 0): RuleResult {
  const sentences = sentencesInOwnVoice(ownWords);
  const text = sentences.join("\n");
  const families = withFamilies(text);
  const found = WORDINGS.map((each) =>
    findWording(each, sentences, each.readsFamilies ? families : text),
  ).filter((match) => match !== undefined);
  const matches = mayBeOutranked(found, text) ? [] : found;
  const signals = new Set<Signal | Ground>(matches.map(({ signal }) => signal));
  if (failureStreak >= STREAK_FOR_EFFORT) signals.add("debugging");
  if (failureStreak >= STREAK_FOR_GROUND) signals.add("repeated-failure");

  const grounds = GROUNDS.filter((ground) => signals.has(ground));
  const features = FEATURES.filter((feature) => signals.has(feature));
  const route = grounds.length > 0 ? "opus" : routeOfFeatures(features);
  const subagents = wishAboutSubagents(sentences);
  return { route, features, grounds, matches, ...(subagents && { subagents }) };
}
