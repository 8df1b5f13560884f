import type { CheckKind } from "./commands.ts";
import type { Failure } from "./evidence.ts";
import { placeOfFailure } from "./failure-text.ts";
import type { TestChange } from "./test-changes.ts";
import { type Failing, hasChangedCode, type Turn } from "./turn.ts";

const PATH_LENGTH = 60;
/** The most telling comes first. */
const NAMES: Readonly<Record<CheckKind, string>> = {
  tests: "tests",
  build: "the build",
  types: "the type check",
  lint: "lint",
  other: "a check",
};

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A name comes from a program's output or a file system, and must not steer the terminal or overrun the line. */
const plain = (name: string): string =>
  name
    .replace(/[\p{C}\s]+/gu, " ")
    .trim()
    .replace(/^(.{59}).{2,}/u, "$1…");

/** The end of a path says more than its start. */
const shortPath = (path: string): string =>
  plain(path.length > PATH_LENGTH || path.startsWith("/") ? path.slice(path.lastIndexOf("/") + 1) : path);

function standingFailure({ failing }: Turn): Failing | undefined {
  const sure = failing.filter(({ isDoubtful }) => !isDoubtful);
  return sure.findLast(({ text }) => text?.test) ?? sure.at(-1);
}

function whatFails({ kinds, text }: Failing): string {
  const { count = 0, test } = text ?? {};
  const kind = (kinds.length === 1 && kinds[0]) || "other";
  if (kind !== "tests") return `${NAMES[kind]} failing`;
  if (!test) return `${count > 0 ? counted(count, "test") : "tests"} failing`;
  return count > 1
    ? `${count} tests failing, such as ${plain(test)}`
    : `${count || "a"} test failing: ${plain(test)}`;
}

const foldersOf = (path: string): string[] =>
  Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));

function whatChanged({ files, hasTidied }: Turn): string {
  const folders = new Set(files.flatMap((file) => foldersOf(String(file))));
  const named = files.filter((file) => file !== 0 && !folders.has(String(file)));
  // A folder or a pattern stands for any number of files.
  const isExact = !hasTidied && named.length === files.length && !named.join().includes("*");
  return `${isExact ? "" : "at least "}${counted(named.length || 1, "file")} changed`;
}

function whatPassed({ passed, failing }: Turn): string | undefined {
  const kind = (Object.keys(NAMES) as CheckKind[]).find((each) => passed.includes(each));
  const isPartial = kind === "tests" && failing.some(({ kinds }) => kinds.includes("tests"));
  return kind && `${isPartial ? "some " : ""}${NAMES[kind]} passed`;
}

function whatRan(turn: Turn): string | null {
  const failure = standingFailure(turn);
  if (failure) return whatFails(failure).replace(/^the /, "");
  const passed = whatPassed(turn);
  if (!hasChangedCode(turn)) return passed ?? null;
  const lastEdit = `after the last ${turn.endsOnProse ? "code " : ""}edit`;
  if (passed) return `${passed} ${lastEdit}`;
  if (turn.ran === "nothing") return `${whatChanged(turn)} and nothing ran`;
  return turn.ran === "earlier" ? `${whatChanged(turn)} and nothing ran ${lastEdit}` : whatChanged(turn);
}

/** The turn's facts, for the status line. Null if it neither changed code nor has a verdict to show. */
export function statusOf(turn: Turn): string | null {
  const status = whatRan(turn);
  const [lost] = turn.lostTests;
  return lost && status?.includes("tests passed") ? `${status}, but a test was ${lost.how}` : status;
}

/** Whether the status deserves the person's eye: a check is failing, a test is lost, or changed code has not been run. */
export const isWarning = (turn: Turn): boolean =>
  standingFailure(turn) !== undefined ||
  turn.lostTests.length > 0 ||
  (hasChangedCode(turn) && (turn.ran === "nothing" || turn.ran === "earlier"));

function whatWasLost(lostTests: readonly TestChange[], how: "skipped" | "deleted"): string[] {
  const lost = lostTests.filter((each) => each.how === how);
  const [first] = lost;
  if (!first) return [];
  const place = `${shortPath(first.path)}${first.line ? `:${first.line}` : ""}`;
  const elsewhere = new Set(lost.map(({ path }) => path)).size - 1;
  const more = elsewhere > 0 ? ` and ${counted(elsewhere, "other file")}` : "";
  const isOne = lost.length === 1 && (how === "skipped" || first.test !== undefined);
  return [`${how} ${isOne ? "a test" : "tests"} (${place}${more})`];
}

/** The line under the answer. Null unless the turn ended on a failing check, or skipped or deleted a test. */
export function footnoteOf(turn: Turn): string | null {
  const failure = standingFailure(turn);
  const path = failure?.text && placeOfFailure(failure.text);
  const place = path ? ` (${shortPath(path)})` : "";
  const facts = [
    ...whatWasLost(turn.lostTests, "skipped"),
    ...whatWasLost(turn.lostTests, "deleted"),
    ...(failure ? [`ended with ${whatFails(failure)}${place}`] : []),
  ];
  return facts.length > 0 ? `This turn ${facts.join(", and ")}.` : null;
}

/** What keeps failing and how often, for the person. */
export function stuckRowOf({ count, test, refusedFile }: Failure): string {
  if (refusedFile) return `${count} edits of ${shortPath(refusedFile)} were refused`;
  return `${test ? `"${plain(test)}"` : "The same check"} has failed ${counted(count, "time")}`;
}
