import { hash, hashAfter } from "../hash.ts";
import type { SplitPrompt } from "../model/split-prompt.ts";
import { keepBothEnds } from "./clip.ts";
import { weightedLength } from "./weighted-length.ts";

// Ranges, not Unicode classes, which take milliseconds to compile. Chinese and Japanese go by single characters.
const PIECE =
  /[a-z'\u00c0-\u024f\u0370-\u052f]+|\d+|[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]|[?!,.:@/`"\n]/g;
/** What a message is shows at its two ends. */
const ENDS = { first: 64, last: 16, characters: 1000 };
const OPENING = 5;
const STEM = 6;

/** The stems, numbers and punctuation at a text's two ends. */
export function piecesOf(text: string): string[] {
  const pieces = text.toLowerCase().replaceAll("’", "'").match(PIECE) ?? [];
  if (pieces.length > ENDS.first + ENDS.last)
    pieces.splice(ENDS.first, pieces.length - ENDS.first - ENDS.last);
  return pieces.map((piece) =>
    piece < ":" && piece >= "0" ? "0" : piece.replaceAll("'", "").slice(0, STEM),
  );
}

/** The hash of a word, a pair of words or a measure of the message, and how much it counts. */
export interface Cue {
  readonly hash: number;
  readonly weight: number;
}

/** One cue tells less among many: each of these counts for `scale` over their number to the power of `fading`. */
export function sharing(hashes: ReadonlySet<number>, scale: number, fading: number): Cue[] {
  const weight = scale / (hashes.size + 2) ** fading;
  return [...hashes].map((hash) => ({ hash, weight }));
}

/** A message's words in their order and place, which both learned models read. */
export function cuesOf({ own, pasted }: SplitPrompt): Cue[] {
  const text = keepBothEnds(own, ENDS.characters, " ").normalize("NFKC");
  const pieces = piecesOf(text);
  const size = Math.round(2 * Math.log2(weightedLength(text) / 5 + 1));
  const [first, second, third] = pieces;
  const edges = [
    ...Array.from({ length: (size >> 1) + 1 }, (_, atLeast) => `size ${atLeast}`),
    `paste ${pasted !== ""} ${size >> 1}`,
    `first ${first}`,
    `first ${first} ${size >> 2}`,
    `first ${first} ${second}`,
    `first ${first} ${second} ${third}`,
    `last ${pieces.at(-1)}`,
    `last ${pieces.at(-2)} ${pieces.at(-1)}`,
    `capital ${text.charAt(0) !== text.charAt(0).toLowerCase()}`,
    ...pieces.slice(0, OPENING).map((piece) => `early ${piece}`),
  ];
  const words = pieces.map(hash);
  const pairs = pieces
    .slice(1)
    .map((piece, index) => hashAfter(hashAfter(words[index] as number, " "), piece));
  // The opening of a long message tells as much as that of a short one.
  const ofEdges = edges.map((cue) => ({ hash: hash(cue), weight: 0.5 }));
  return ofEdges.concat(sharing(new Set(words.concat(pairs)), 1.5, 0.4));
}
