import type { Feature } from "../../model/route.ts";
import { onDemand, oneOf } from "../patterns.ts";

export type Signal = Feature | "asked" | "release";

/**
 * Wording strong enough to settle a task. A lone topic word ("architecture", "debug", "token") is left out on
 * purpose: it would keep the reader from being asked. Every repetition is bounded, so matching is linear.
 */
export interface Wording {
  /** Stays the same between versions, so that each rule can be measured alone. */
  readonly name: string;
  readonly signal: Signal;
  /** Found in every sentence that `pattern` matches. Compiling only the patterns that may match keeps a start quick. */
  readonly cue: RegExp;
  /** Matched against one sentence. */
  readonly pattern: () => RegExp;
  /** `cue` and `pattern` see each platform's name as its family's letter. */
  readonly readsFamilies?: boolean;
  /** Where the words must stand, judged by what precedes them. Anywhere by default. */
  readonly position?: (before: string) => boolean;
  /** Must hold of what follows the words. */
  readonly followedBy?: RegExp;
  /** Cancels a match in the same sentence. */
  readonly unless?: RegExp;
  /** Cancels a match that it precedes in the sentence. */
  readonly unlessAfter?: RegExp;
  /** Must also stand in some sentence of the message. */
  readonly alongWith?: RegExp;
}

export const phrase = (words: string): (() => RegExp) => onDemand(`\\b(?:${words})(?!\\w)`, "g");

/** Up to `count` words that qualify an object. A preposition would start another object. */
export const qualifiers = (count: number): string =>
  `(?:(?!(?:in|on|of|for|to|about|from|with|and|that|when|if) )[\\w'§.-]{1,30} ){0,${count}}`;

/** Up to `count` words of any kind. */
export const gap = (count: number): string => `(?:[^ ]{1,40} ){0,${count}}?`;

/** The phrase ends here, or goes on with one of `next`. */
export const thenOnly = (next: string): string => `(?=$| ?[^\\w\\s'-]| - | (?:${next})(?![\\w'-]))`;

const FUNCTION_WORD = oneOf(`
  in|on|at|of|for|to|from|with|without|by|via|into|across|between|under|over|around|through|during|after|before|as|like
  and|or|but|so|then|when|while|where|if|because|since|that|which|i|we|you|it|the|an?|here|there|now|again|too|please|pls
  is|are|was|were|has|have|can|could|may|might|should|will|using|first|somewhere|everywhere|properly|instead|asap|\\d+`);

/** A term is meant only as the head of its phrase: "the deadlock in the pool", not "the deadlock icon". */
export const asHead = (nouns: string): string => thenOnly(`${FUNCTION_WORD}|${nouns}`);

export const SMALL_CHANGE: RegExp =
  /\b(?:typos?|spelling|readme|changelog|docs?|documentation|docstrings?|commit message|rename|translate|blog|diagram|icon|logo|tooltip|glossary|quiz|slides?|tutorial|article|lint|(?:type|compile|import) errors?|what (?:is|are|does) an?)\b/;
