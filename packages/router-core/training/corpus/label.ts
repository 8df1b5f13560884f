import { FEATURES, type Feature } from "../../src/model/route.ts";

const KINDS = { t: "task", c: "continuation", s: "stuck", m: "machine" } as const;
/** In the order of `FEATURES`. */
const FEATURE_LETTERS = "SADFP";

/** A message was labelled either for its kind and features, or for a complaint. */
export interface Label {
  readonly kind?: (typeof KINDS)[keyof typeof KINDS];
  readonly features?: readonly Feature[];
  readonly complaint?: boolean;
  /** A close call. */
  readonly ambiguous?: boolean;
}

/** Reads `y` or `n` for a complaint, or a kind's initial and its features' letters, as in `tSA`. `?` is a close call. */
export function parseLabel(code: string): Label {
  if (!/^(?:[yn]|[tcsm]S?A?D?F?P?)\??$/.test(code)) throw new Error(`"${code}" is not a label.`);
  const ambiguous = code.endsWith("?");
  const kind = KINDS[code[0] as keyof typeof KINDS];
  if (!kind) return { complaint: code[0] === "y", ambiguous };
  const features = FEATURES.filter((_, index) => code.includes(FEATURE_LETTERS.charAt(index)));
  return { kind, features, ambiguous };
}
