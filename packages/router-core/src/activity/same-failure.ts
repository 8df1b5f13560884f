// Whether two runs met one failure, though filters showed different parts of it.
import type { Check } from "./check.ts";
import type { Fingerprint } from "./read-failure.ts";

/** A failure as one run showed it. */
export type Sighting = Check & { readonly failure: Fingerprint };

const PARTS = ["tests", "errors"] as const;
const isWithin = (some: readonly number[], all: readonly number[]): boolean =>
  some.every((mark) => all.includes(mark));
const isSameSet = (some: readonly number[], others: readonly number[]): boolean =>
  some.length === others.length && isWithin(some, others);
export const isSameView = (a: Check, b: Check): boolean => a.runner === b.runner && a.filter === b.filter;
/** Whether the output was cut down to a total or a verdict. */
export const isBlind = ({ tests, errors }: Fingerprint): boolean => tests.length + errors.length === 0;
const sizeOf = ({ total, tests, errors }: Fingerprint): number => total || tests.length || errors.length;

/** Whether two runs met one failure. A filter may hide a part of it, but nothing that both show may differ. */
export function isSameFailure(a: Sighting, b: Sighting): boolean {
  const { failure: one } = a;
  const { failure: other } = b;
  if (one.total > 0 && other.total > 0 && one.total !== other.total) return false;
  if (isBlind(one) && isBlind(other) && one.ending === other.ending) return true;
  if (isBlind(one) || isBlind(other)) {
    const [{ filter, failure }, seeing] = isBlind(one) ? [a, other] : [b, one];
    return !isSameView(a, b) && filter !== 0 && (failure.total === 0 || failure.total === sizeOf(seeing));
  }
  if (isSameView(a, b)) {
    // One message in fewer places, or in the next file, is progress.
    const hasMoved = one.diagnostics && !isWithin(other.files ?? [], one.files ?? []);
    const isAsMany = one.diagnostics === other.diagnostics && (one.named ?? other.named) === other.named;
    return !hasMoved && isAsMany && PARTS.every((part) => isSameSet(one[part], other[part]));
  }
  const parts = PARTS.filter((part) => one[part].length > 0 && other[part].length > 0);
  // With no part in common, one filter kept the names and the other the messages.
  if (parts.length === 0) return a.runner === b.runner;
  const mayBeCut = ({ filter }: Sighting): boolean => filter !== 0 || (one.total > 0 && other.total > 0);
  return parts.every(
    (part) =>
      isSameSet(one[part], other[part]) ||
      (mayBeCut(a) && isWithin(one[part], other[part])) ||
      (mayBeCut(b) && isWithin(other[part], one[part])),
  );
}

/** Whether the same tests fail in two runs, in the same way, whatever the wrong values are. */
export const differsInValues = (one: Fingerprint, other: Fingerprint): boolean =>
  one.tests.length > 0 &&
  one.shape === other.shape &&
  (one.total > 0 && other.total > 0 ? one.total === other.total : one.named === other.named) &&
  isSameSet(one.tests, other.tests);

/** Of two views of one failure, the one that shows more. */
export function fuller(a: Sighting, b: Sighting): Sighting {
  const shown = ({ failure }: Sighting): number => failure.tests.length + failure.errors.length;
  const best = shown(b) >= shown(a) ? b : a;
  return { ...best, failure: { ...best.failure, total: a.failure.total || b.failure.total } };
}
