import type { SplitPrompt } from "../../model/split-prompt.ts";
import { keepBothEnds } from "../../prompt/clip.ts";

export interface Token {
  readonly word: string;
  /** Its row in the table. */
  readonly row: number;
}

/** A word's row, or -1. */
export type Vocabulary = (word: string) => number;

const MAX_TEXT_LENGTH = 2000;
/** A host may run plugins without a JIT, and this keeps a reading to a few milliseconds there. */
const MAX_TOKENS = 256;
/** With fewer words of the person's own, the paste is all there is to go on. */
const MIN_OWN_TOKENS = 3;

const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー";
const WORD = new RegExp(`([${UNSPACED}]{1,5})|(?:(?![${UNSPACED}])[\\p{L}\\p{M}])+`, "gu");
/** Spares most texts those Unicode classes, which take milliseconds to compile. The gaps are punctuation and symbols. */
const MAY_BE_FOREIGN = /[\xaa-\u1fff\u2070-\u218f\u2c00-\uffff]/;
const IN_A_PLACE = "[\\w/\\\\@~.:#()[\\]?=&%-]";
const PLACE = new RegExp(`(?<!${IN_A_PLACE})${IN_A_PLACE}*?[/\\\\@]${IN_A_PLACE}*`, "g");
const LONGEST_WORD = 20;
const FIRST_HANGUL = "가";
/** A shorter beginning of an unknown word is more likely another word than its stem. Korean stems are short. */
const SHORTEST_STEM = 4;

function longestKnownStart(text: string, shortest: number, rowOf: Vocabulary): Token | undefined {
  for (let length = text.length; length >= shortest; length--) {
    const word = text.slice(0, length);
    const row = rowOf(word);
    if (row >= 0) return { word, row };
  }
  return undefined;
}

function tokensIn(text: string, rowOf: Vocabulary): Token[] {
  const ends = keepBothEnds(text, MAX_TEXT_LENGTH, " ").normalize("NFKC");
  // A word in a path or a URL names a place, not the work.
  const prose = (/[/\\@]/.test(ends) ? ends.replace(PLACE, " ") : ends)
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase();
  const tokens: Token[] = [];
  const words = MAY_BE_FOREIGN.test(prose) ? WORD : /[a-z]+/g;
  for (let match = words.exec(prose); match; match = words.exec(prose)) {
    const word = match[0];
    const isUnspaced = match[1] !== undefined;
    const shortest = isUnspaced || word >= FIRST_HANGUL ? 1 : Math.min(word.length, SHORTEST_STEM);
    const token = longestKnownStart(word.slice(0, LONGEST_WORD), shortest, rowOf);
    if (token) tokens.push(token);
    // In an unspaced script, the next word begins where this one ends.
    if (isUnspaced) words.lastIndex = match.index + (token?.word ?? [...word][0] ?? "").length;
  }
  return tokens;
}

/** The known words of a message. An unknown word counts as its longest known beginning. */
export function tokenise({ own, pasted }: SplitPrompt, rowOf: Vocabulary): Token[] {
  const tokens = tokensIn(own, rowOf);
  if (tokens.length < MIN_OWN_TOKENS) tokens.push(...tokensIn(pasted, rowOf));
  if (tokens.length > MAX_TOKENS) tokens.splice(MAX_TOKENS / 2, tokens.length - MAX_TOKENS);
  return tokens;
}

export const SHAPE_SIZE = 6;

/** List items, questions, whether anything was pasted, length, lines, and sentences. */
export function shapeOf({ own, pasted }: SplitPrompt): number[] {
  const text = keepBothEnds(own, MAX_TEXT_LENGTH, " ").normalize("NFKC");
  const countOf = (pattern: RegExp, most: number): number =>
    (2 * Math.min(most, text.match(pattern)?.length ?? 0)) / most;
  return [
    countOf(/^(?:\d{1,3}[.)、]|[-*•])/gm, 6),
    countOf(/[?？]/g, 4),
    Number(pasted !== ""),
    // The training rows end at 1,200 characters, so nothing is known of longer ones.
    Math.log1p(Math.min(text.length, 1200)) / 3,
    Math.sqrt(countOf(/\n/g, 12)),
    Math.sqrt(countOf(/[.!?]\s|。/g, 10)),
  ];
}
