import { hash } from "../hash.ts";
import { subjectOf } from "./changed-paths.ts";
import type { Check } from "./check.ts";
import type { Fingerprint } from "./read-failure.ts";

/** A failure as one run showed it. */
export type Sighting = Check & { readonly failure: Fingerprint };

const PARTS = ["tests", "errors"] as const;
const isWithin = (some: readonly number[], all: readonly number[]): boolean =>
  some.every((mark) => all.includes(mark));
/** Whether the output was cut down to a total or a verdict. */
export const isBlind = ({ tests, errors }: Fingerprint): boolean => tests.length + errors.length === 0;
const sizeOf = ({ total, tests, errors }: Fingerprint): number => total || tests.length || errors.length;

/** Whether two runs met one failure. A filter may hide a part of it, but nothing that both show may differ. */
export function isSameFailure(a: Sighting, b: Sighting): boolean {
  const [one, other] = [a.failure, b.failure];
  if (one.total > 0 && other.total > 0 && one.total !== other.total) return false;
  const isSameView = a.runner === b.runner && a.filter === b.filter;
  if (isBlind(one) && isBlind(other) && one.ending === other.ending) return true;
  if (isBlind(one) || isBlind(other)) {
    const [blind, seeing] = isBlind(one) ? [a, b] : [b, a];
    const { total } = blind.failure;
    return !isSameView && blind.filter !== 0 && (total === 0 || total === sizeOf(seeing.failure));
  }
  if (isSameView && one.named && other.named && one.named !== other.named) return false;
  // One message in fewer places, or in the next file, is progress.
  if (isSameView && one.diagnostics && other.diagnostics) {
    if (one.diagnostics !== other.diagnostics || !isWithin(other.files ?? [], one.files ?? [])) return false;
  }
  if (isSameView)
    return PARTS.every((part) => one[part].length === other[part].length && isWithin(one[part], other[part]));

  const parts = PARTS.filter((part) => one[part].length > 0 && other[part].length > 0);
  // With no part in common, one filter kept the names and the other the messages.
  if (parts.length === 0) return a.runner === b.runner && a.filter !== 0 && b.filter !== 0;
  const isCutFrom = (cut: Sighting, whole: Sighting, part: "tests" | "errors"): boolean =>
    isWithin(cut.failure[part], whole.failure[part]) &&
    (cut.filter !== 0 ||
      (one.total > 0 && one.total === other.total) ||
      cut.failure[part].length === whole.failure[part].length);
  return parts.every((part) => isCutFrom(a, b, part) || isCutFrom(b, a, part));
}

/** Whether the same tests fail in two runs, whatever they say. */
export function isSameTests({ failure: one }: Sighting, { failure: other }: Sighting): boolean {
  const isSameCount =
    one.total > 0 && other.total > 0 ? one.total === other.total : one.named === other.named;
  return (
    isSameCount &&
    one.tests.length > 0 &&
    isWithin(one.tests, other.tests) &&
    isWithin(other.tests, one.tests)
  );
}

/** Of two views of one failure, the one that shows more. */
export function fuller(a: Sighting, b: Sighting): Sighting {
  const shown = ({ failure }: Sighting): number => failure.tests.length + failure.errors.length;
  const best = shown(b) >= shown(a) ? b : a;
  return { ...best, failure: { ...best.failure, total: a.failure.total || b.failure.total } };
}

/** The subjects of the files that one call changed. It is empty where the change could bear on any failure. */
export type Edit = readonly number[];

const SETTINGS = /\.(?:jsonc?|ya?ml|toml|ini|cfg|mod|d\.ts)$|config\.\w+$|(?:^|\/)[^./]*(?:\.\w+rc)?$/;
const SUBJECTS_KEPT = 8;

export const editOf = (paths: readonly string[]): Edit =>
  paths.every((path) => SETTINGS.test(path))
    ? []
    : paths.slice(0, SUBJECTS_KEPT).map((path) => hash(subjectOf(path)));

interface Pursuit {
  readonly seen: Sighting;
  /** What the last try changed. */
  readonly tried?: Edit | undefined;
  /** Whether the failure showed before the task's first edit, as it does where mending it is the task. */
  readonly cameFirst?: boolean | undefined;
}

/** Whether the edits between two runs were aimed at their failure. Otherwise it only stands beside other work. */
export function isTry({ seen, tried, cameFirst }: Pursuit, edits: readonly Edit[], next: Sighting): boolean {
  const { files = [], diagnostics } = seen.failure;
  const touches = (subjects: Edit): boolean => edits.flat().some((subject) => subjects.includes(subject));
  if (files.length === 0 || edits.every((edit) => edit.length === 0) || touches(files)) return true;
  if (diagnostics && !cameFirst) return false;
  // A test's cause can be anywhere. Running it alone shows the aim, and so does going back to one file.
  return !tried || touches(tried) || (!diagnostics && next.picksTests === true);
}
