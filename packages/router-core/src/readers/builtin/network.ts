import type { Token } from "./tokens.ts";
import { DETECTORS, HEAD_SIZE, ROW_SIZE, SUBJECTS, type Weights } from "./weights.ts";

export interface Output {
  readonly logit: number;
  /** What each token added to the logit. */
  readonly shares: Float32Array;
}

/** For each detector, its strongest activation and the token that caused it. */
function poolDetectors(
  tokens: readonly Token[],
  table: Int8Array,
): { peaks: Int8Array; causes: Uint16Array } {
  const [peaks, causes] = [new Int8Array(DETECTORS), new Uint16Array(DETECTORS)];
  tokens.forEach(({ row }, index) => {
    const start = row * ROW_SIZE + SUBJECTS.length;
    for (let detector = 0; detector < DETECTORS; detector++) {
      if ((table[start + detector] as number) <= (peaks[detector] as number)) continue;
      peaks[detector] = table[start + detector] as number;
      causes[detector] = index;
    }
  });
  return { peaks, causes };
}

/** An output for each subject. This mirrors `Network` in training/network.py, and training checks that they agree. */
export function runNetwork(
  { heads, table }: Weights,
  tokens: readonly Token[],
  shape: readonly number[],
): Output[] {
  const { peaks, causes } = poolDetectors(tokens, table);
  return SUBJECTS.map((_, output) => {
    const weight = (index: number): number => heads[output * HEAD_SIZE + index] as number;
    const perVote = weight(0) / Math.sqrt(tokens.length + 4);
    const shares = new Float32Array(tokens.length);
    tokens.forEach(({ row }, index) => {
      shares[index] = perVote * (table[row * ROW_SIZE + output] as number);
    });
    causes.forEach((cause, detector) => {
      shares[cause] = (shares[cause] as number) + weight(1 + detector) * (peaks[detector] as number);
    });
    const ofShape = shape.reduce((sum, measure, index) => sum + measure * weight(1 + DETECTORS + index), 0);
    const logit = shares.reduce((sum, share) => sum + share, ofShape + weight(HEAD_SIZE - 1));
    return { logit, shares };
  });
}
