// What a rule is, and the grammar that the rules share.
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

/** A term of art may be only the topic of a lesson or a recipe; these words show that there is work to do on it. */
export const WORK_ON_IT: RegExp =
  /\b(?:fix\w{0,3}|debug\w{0,4}|deflake|find|hunt|track|investigate|diagnose|(?:re)?solve|reproduce|why|cause[sd]?|prevent|protect\w{0,3}|patch|audit|check|review|run|do an?|tests?|ci|bug|fail\w{0,4}|hangs?|crash\w{0,3}|times? out|freezes?|errors?|deadlock(?:s|ed|ing)|leak(?:s|ing)|vulnerab\w{2,7}|there(?:'s| is| are)|(?:is|are) there|ha(?:s|ve)|getting|seeing|looks like|suspect)\b/;

const LEAD_IN = oneOf(`
  please|pls|plz|kindly|now|just|also|first|finally|actually|maybe|perhaps|probably|quickly|really|honestly|better|do
  ok|okay|k|yes|yeah|yep|sure|fine|alright|right|well|hey|hi|yo|oh|ah|hm+|um+|ugh+|argh+|meh|nah|nope|lol|dude|bro|man|btw|anyway
  go|go ahead and|go and|let'?s|let us|why not|why don'?t (?:you|we)|(?:it'?s )?time to|how about(?: you| we)?|try(?: to| and)?
  (?:can|could|would|will) (?:you|u|ya|we)|(?:you|u|we) (?:should|must|can|could|need to|have to|might want to|may want to)
  i(?: want| need|'?d like| would like)(?: you| u)? to|i (?:think|guess|say)|(?:might|may) as well|wanna|do you|gotta|need to|feel free to|help me
  (?:don'?t|do not) (?:forget|hesitate) to|(?:make|be) sure (?:to|you)|remember to`);

const CLAUSE_START = `^(?:(?:hey|hi|yo) \\w{1,12} (?<!\\b(?:i|we|you|they|the) ))?|[,:—–\\])…] ?| - |\\.\\. ?|[\\ud83c-\\ud83e][\\udc00-\\udfff] |\\b(?:and|then|so|but|otherwise|please|pls|plz) |\\b(?=(?:can|could) (?:you|u) )`;

/** People leave out the comma after a remark or a condition: "stuck again ask opus", "when done cut a release". */
const END_OF_REMARK = oneOf(`
  \\b(?:stuck|again|broken|failing|lost|stumped|confused|unsure|sure|idk|dunno|idea|ideas|clue|luck|doubt|anymore|circles|nowhere|give up|enough|whatever|thanks|lgtm|(?:this|that) one|to be safe|in case|you know what|(?<=\\bthe \\w{1,20} )thing)
  (?:\\b(?:(?<=(?:this|that|it|ci|build|test|something) )is|am|(?<=(?:we|tests|you) )are|im|its|thats|looks?|seems?|feels?|getting)|(?<=\\b(?:it|that))'s|'m|'re) (?:(?:so|too|very|really|pretty|kinda|still|all|a bit|way) )?(?!(?:the|an?|my|our|your|this|that|to|for|in|on|of|about|like|not|just|only|why|how|what|when|where|called|named|labell?ed|titled|gonna|never) |\\w{1,20}ing (?<!(?:confus|annoy|frustrat)ing ))\\w{2,20}
  \\b(?:still|not|n't|didnt|doesnt|keeps) (?:work|help|fail|crash|hang|pass)(?:s|es|ing)?|n't (?:work|help)(?:ing)?
  ^(?:if|when|once|after|before) (?:[^ ,]{1,20} ){0,7}(?:works?|fails?|pass(?:es)?|helps?|done|finished|ready|needed|merg(?:e|ing)|commit(?:ting)?|push(?:ing)?|start(?:ing)?|that|this|anything)`);

const endingIn = (start: string): (() => RegExp) => onDemand(`(?:${start})(?:${LEAD_IN} ){0,6}$`);
const CLAUSE_HEAD = endingIn(CLAUSE_START);
const AFTER_REMARK = endingIn(`${END_OF_REMARK} `);
const SENTENCE_HEAD = endingIn("^(?:(?:for|given|so|ok|hey|quick) ?[^,:]{0,60}, )?|: | - |[—–] ?");

/** At the head of a clause, words ask for something and do not merely talk about it. */
export const headsClause = (before: string): boolean => before === "" || CLAUSE_HEAD().test(before);

/** A request may also follow a remark, with no punctuation between. */
export const headsCasualClause = (before: string): boolean =>
  headsClause(before) || AFTER_REMARK().test(before);

/** At the head of the sentence, or after its opening phrase. */
export const headsSentence = (before: string): boolean => before === "" || SENTENCE_HEAD().test(before);
