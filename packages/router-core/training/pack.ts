import { hash } from "../src/hash.ts";
import { KIND_TABLE } from "../src/prompt/kind.ts";
import { FORMAT_MARK, ROW_SIZE } from "../src/readers/builtin/network.ts";

/** Whole-numbered weights by the hash of a cue. */
type CueRows = [hash: number, weights: number[]][];

/** What fit.py writes. */
export interface Fit {
  readonly heads: number[];
  readonly cueScale: number[];
  readonly cues: CueRows;
  readonly kinds: { readonly cues: CueRows; readonly steps: number[]; readonly biases: number[] };
  /** For each real row, the strengths and the kind's odds from models that saw nothing by its author. */
  readonly heldOut: number[][];
  /** The final models' strengths on the real rows, with the words' rows not yet rounded. */
  readonly fitted: number[][];
}

const ascending = <T>(entries: Iterable<[number, T]>): [number, T][] =>
  [...new Map(entries)].sort(([a], [b]) => a - b);

export function packReader(words: readonly string[], table: Uint8Array, fit: Fit): Uint8Array {
  const rows = ascending(words.map((word, row) => [hash(word), row]));
  const cues = ascending(fit.cues);
  const parts = [
    Uint32Array.of(FORMAT_MARK, rows.length, cues.length),
    Float32Array.from([...fit.heads, ...fit.cueScale]),
    Uint32Array.from([...rows, ...cues], ([key]) => key),
  ];
  return Buffer.concat([
    ...parts.map(({ buffer }) => new Uint8Array(buffer)),
    ...rows.map(([, row]) => table.subarray(row * ROW_SIZE, (row + 1) * ROW_SIZE)),
    Uint8Array.from(cues.flatMap(([, votes]) => votes)),
  ]);
}

export function packKinds({ cues, steps, biases }: Fit["kinds"]): string {
  const { keyShifts, zero, middle } = KIND_TABLE;
  const table = ascending(cues).map(([key, weights]) => {
    const digits = [
      ...keyShifts.map((shift) => (key >>> shift) & 63),
      ...weights.map((each) => middle + each),
    ];
    return String.fromCharCode(...digits.map((digit) => zero + digit));
  });
  return `${JSON.stringify({ steps, biases, table: table.join("") })}\n`;
}
