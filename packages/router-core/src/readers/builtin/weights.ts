import { placeOf } from "../../hash.ts";
import { FEATURES } from "../../model/route.ts";
import type { Subject } from "../../reading/reader.ts";
import { SHAPE_SIZE } from "./tokens.ts";

/** What the reader estimates, in the order of every table. */
export const SUBJECTS: readonly Subject[] = [...FEATURES, "complaint"];
export const DETECTORS = 48;
/** A word's row: its vote for each subject, then how strongly it sets off each detector. */
export const ROW_SIZE: number = SUBJECTS.length + DETECTORS;
/** A subject's head: the weights of its votes, of each detector, of each measure of shape, then its bias. */
export const HEAD_SIZE: number = 1 + DETECTORS + SHAPE_SIZE + 1;
export const FORMAT_MARK = 0x33_48_56_45;

/** The file holds, little-endian and in this order: the mark, the numbers of words and of cues, and these. */
export interface Weights {
  readonly heads: Float32Array;
  /** What one unit of a cue's vote is worth, and the votes' bias. */
  readonly cueScale: Float32Array;
  /** Ascending. The words and the cues themselves are not stored. */
  readonly wordHashes: Uint32Array;
  readonly cueHashes: Uint32Array;
  readonly table: Int8Array;
  /** Each cue's vote for a complaint. */
  readonly cueVotes: Int8Array;
}

export const rowOfHash = (hashes: Uint32Array, hash: number): number =>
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
    wordHashes: new Uint32Array(buffer, hashesAt, words),
    cueHashes: new Uint32Array(buffer, hashesAt + 4 * words, cues),
    table: new Int8Array(buffer, tableAt, words * ROW_SIZE),
    cueVotes: new Int8Array(buffer, tableAt + words * ROW_SIZE),
  };
}
