// Whether a message starts a task, as learned from its words.
import { placeOf, signedHash } from "../hash.ts";
import type { SplitPrompt } from "../model/split-prompt.ts";
import { keepBothEnds, weightedLength } from "./clip.ts";
import weights from "./kind-weights.json" with { type: "json" };

// Ranges, not Unicode classes, which take milliseconds to compile. Chinese and Japanese go by single characters.
const PIECE =
  /[a-z'\u00c0-\u024f\u0370-\u052f]+|\d+|[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]|[?!,.:@/`"\n]/g;
/** What a message is shows at its two ends. */
const ENDS = { first: 64, last: 16, characters: 1000 };
const OPENING = 5;
const STEM = 6;

function stemOf(piece: string): string {
  if (piece < ":" && piece >= "0") return "0";
  return (piece.includes("'") ? piece.replaceAll("'", "") : piece).slice(0, STEM);
}

/** The stems, numbers and punctuation at a text's two ends. */
export function piecesOf(text: string): string[] {
  const pieces = text.toLowerCase().replaceAll("’", "'").match(PIECE) ?? [];
  if (pieces.length > ENDS.first + ENDS.last)
    pieces.splice(ENDS.first, pieces.length - ENDS.first - ENDS.last);
  return pieces.map(stemOf);
}

/** The signed hashes of some words, pairs of words or measures of a message, and how much each of them counts. */
export interface Cues {
  readonly hashes: readonly number[];
  readonly weight: number;
}

/** The hash of two texts with a joint between them. */
export const pairOf = (first: string, joint: string, second: string): number =>
  signedHash(second, signedHash(joint, signedHash(first)));

const followedBy = (cue: number, word: string): number => signedHash(word, signedHash(" ", cue));

/** One cue tells less among many: each counts once, for `scale` over their number to the power of `fading`. */
export function sharing(cues: readonly number[], scale: number, fading: number): Cues {
  const hashes = [...new Set(cues)];
  return { hashes, weight: scale / (hashes.length + 2) ** fading };
}

/** A message's words in their order and place, which both learned models read. */
export function cuesOf({ own, pasted }: SplitPrompt): Cues[] {
  const text = keepBothEnds(own, ENDS.characters, " ").normalize("NFKC");
  const pieces = piecesOf(text);
  const size = Math.round(2 * Math.log2(weightedLength(text) / 5 + 1));
  // Training wrote a missing piece as this word.
  const at = (place: number): string => pieces.at(place) ?? "undefined";
  const first = pairOf("first", " ", at(0));
  const firstTwo = followedBy(first, at(1));
  const edges = [
    signedHash(`paste ${pasted !== ""} ${size >> 1}`),
    first,
    followedBy(first, String(size >> 2)),
    firstTwo,
    followedBy(firstTwo, at(2)),
    pairOf("last", " ", at(-1)),
    followedBy(pairOf("last", " ", at(-2)), at(-1)),
    pairOf("capital", " ", String(text.charAt(0) !== text.charAt(0).toLowerCase())),
  ];
  for (let atLeast = 0; atLeast <= size >> 1; atLeast++) edges.push(pairOf("size", " ", String(atLeast)));
  const wordsAndPairs: number[] = [];
  pieces.forEach((piece, place) => {
    if (place < OPENING) edges.push(pairOf("early", " ", piece));
    if (place > 0) wordsAndPairs.push(followedBy(wordsAndPairs.at(-1) as number, piece));
    wordsAndPairs.push(signedHash(piece));
  });
  // The opening of a long message tells as much as that of a short one.
  return [{ hashes: edges, weight: 0.5 }, sharing(wordsAndPairs, 1.5, 0.4)];
}

/** What a message is, as log-odds. */
export interface KindOdds {
  /** It is a request that stands alone. */
  readonly task: number;
  /** It is a task that needs advice, against its being a follow-up. */
  readonly advised: number;
  /** If it is a follow-up, it says that the last attempt failed. */
  readonly stuck: number;
}

/**
 * The table is text, which costs nothing to load. Each cue has a record of six-bit digits: the first 30 bits of its
 * hash, then a weight for each odds.
 */
export const KIND_TABLE = { keyShifts: [26, 20, 14, 8, 2], recordLength: 8, zero: 48, middle: 32 } as const;
const { recordLength, zero, middle } = KIND_TABLE;
const KEY_LENGTH = KIND_TABLE.keyShifts.length;
const { table, steps, biases } = weights;

function keyAt(place: number): number {
  const start = place * recordLength;
  let key = 0;
  for (let at = start; at < start + KEY_LENGTH; at++) key = (key << 6) | (table.charCodeAt(at) - zero);
  return key << 2;
}

export function kindOdds(message: SplitPrompt): KindOdds {
  const odds = [...biases];
  for (const { hashes, weight } of cuesOf(message)) {
    for (const cue of hashes) {
      const place = placeOf(cue & ~3, table.length / recordLength, keyAt);
      for (let at = 0; place >= 0 && at < odds.length; at++) {
        const vote = table.charCodeAt(place * recordLength + KEY_LENGTH + at) - zero - middle;
        odds[at] = (odds[at] as number) + weight * vote * (steps[at] as number);
      }
    }
  }
  const [task = 0, advised = 0, stuck = 0] = odds;
  return { task, advised, stuck };
}

// docs/model-card.md has what these trade.
const TASK_FROM = 0.6;
/** A follow-up is not routed, so a task that needs advice is the costly one to lose, and gets the benefit of doubt. */
const ADVISED_FROM = -1.2;
const STUCK_FROM = 0;

/** With nothing before it to continue, or with a subject of its own, a message is a task unless it is plainly a reply. */
const FIRST_TASK_FROM = -2;

export function kindFrom(
  { task, advised, stuck }: KindOdds,
  standsAlone: boolean,
): "task" | "continuation" | "stuck" {
  if (task >= (standsAlone ? FIRST_TASK_FROM : TASK_FROM) || advised >= ADVISED_FROM) return "task";
  return stuck >= STUCK_FROM ? "stuck" : "continuation";
}
