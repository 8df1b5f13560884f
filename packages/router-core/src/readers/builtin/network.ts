// The reader's weights, and the network that they belong to.
import { placeOf } from "../../hash.ts";
import { FEATURES } from "../../model/route.ts";
import type { Subject } from "../../reading/reader.ts";
import { SHAPE_SIZE, type Token } from "./tokens.ts";

/** What the reader estimates, in the order of every table. */
export const SUBJECTS: readonly Subject[] = [...FEATURES, "complaint"];
const DETECTORS = 48;
/** A word's row: its vote for each subject, then how strongly it sets off each detector. */
export const ROW_SIZE: number = SUBJECTS.length + DETECTORS;
/** A subject's head: the weights of its votes, of each detector, of each measure of shape, then its bias. */
const HEAD_SIZE: number = 1 + DETECTORS + SHAPE_SIZE + 1;
export const FORMAT_MARK = 0x33_48_56_45;

/** The file holds, little-endian and in this order: the mark, the numbers of words and of cues, and these. */
export interface Weights {
  readonly heads: Float32Array;
  /** What one unit of a cue's vote is worth, and the votes' bias. */
  readonly cueScale: Float32Array;
  /** Ascending, as unsigned numbers. The words and the cues themselves are not stored. */
  readonly wordHashes: Int32Array;
  readonly cueHashes: Int32Array;
  readonly table: Int8Array;
  /** Each cue's vote for a complaint. */
  readonly cueVotes: Int8Array;
}

export const rowOfHash = (hashes: Int32Array, hash: number): number =>
  placeOf(hash, hashes.length, (row) => hashes[row] as number);

export function readWeights(bytes: Uint8Array): Weights {
  // The views below need a buffer that starts where the bytes do.
  const { buffer } = bytes.byteLength === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes);
  const headsAt = 12;
  const scaleAt = headsAt + 4 * SUBJECTS.length * HEAD_SIZE;
  const hashesAt = scaleAt + 8;
  const [mark, words = 0, cues = 0] = bytes.length > hashesAt ? new Uint32Array(buffer, 0, 3) : [];
  const tableAt = hashesAt + 4 * (words + cues);
  if (mark !== FORMAT_MARK || bytes.length !== tableAt + words * ROW_SIZE + cues) {
    throw new Error("These are not the built-in reader's weights.");
  }
  return {
    heads: new Float32Array(buffer, headsAt, SUBJECTS.length * HEAD_SIZE),
    cueScale: new Float32Array(buffer, scaleAt, 2),
    wordHashes: new Int32Array(buffer, hashesAt, words),
    cueHashes: new Int32Array(buffer, hashesAt + 4 * words, cues),
    table: new Int8Array(buffer, tableAt, words * ROW_SIZE),
    cueVotes: new Int8Array(buffer, tableAt + words * ROW_SIZE),
  };
}

/** What the network makes of a message, whatever the subject. */
export interface Pooled {
  readonly tokens: readonly Token[];
  readonly shape: readonly number[];
  /** For each detector, its strongest activation and the token that caused it. */
  readonly peaks: readonly number[];
  readonly causes: readonly number[];
}

export function pool({ table }: Weights, tokens: readonly Token[], shape: readonly number[]): Pooled {
  const peaks: number[] = Array(DETECTORS).fill(0);
  const causes: number[] = Array(DETECTORS).fill(0);
  tokens.forEach(({ row }, index) => {
    const start = row * ROW_SIZE + SUBJECTS.length;
    for (let detector = 0; detector < DETECTORS; detector++) {
      const activation = table[start + detector] as number;
      if (activation <= (peaks[detector] as number)) continue;
      peaks[detector] = activation;
      causes[detector] = index;
    }
  });
  return { tokens, shape, peaks, causes };
}

/**
 * A subject's logit, and what each token added to it. This mirrors `Network` in training/network.py, and training
 * checks that they agree.
 */
export function runHead(
  { heads, table }: Weights,
  { tokens, shape, peaks, causes }: Pooled,
  subject: Subject,
): { logit: number; shares: readonly number[] } {
  const output = SUBJECTS.indexOf(subject);
  const weight = (index: number): number => heads[output * HEAD_SIZE + index] as number;
  const perVote = weight(0) / Math.sqrt(tokens.length + 4);
  const shares = tokens.map(({ row }) => perVote * (table[row * ROW_SIZE + output] as number));
  causes.forEach((cause, detector) => {
    if (peaks[detector]) shares[cause] = (shares[cause] as number) + weight(1 + detector) * peaks[detector];
  });
  const ofShape = shape.reduce((sum, measure, index) => sum + measure * weight(1 + DETECTORS + index), 0);
  return { logit: shares.reduce((sum, share) => sum + share, ofShape + weight(HEAD_SIZE - 1)), shares };
}
