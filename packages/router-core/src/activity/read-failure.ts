import { hash } from "../hash.ts";
import { subjectOf } from "./changed-paths.ts";
import {
  CUE,
  DETAIL,
  DIAGNOSTIC,
  ERROR,
  FAILED,
  FAILING_TEST,
  FAILURE_TOTAL,
  LISTED_TEST,
  OUTAGE,
  RELAY,
} from "./failure-lines.ts";
import { type FailureText, failureTextOf } from "./failure-text.ts";

/** A failure's fingerprint. It holds hashes, never text. */
export interface Fingerprint {
  /** The failing tests that the output names. */
  readonly tests: readonly number[];
  /** The messages that it shows. */
  readonly errors: readonly number[];
  /** The total of failures that it gives, or 0. */
  readonly total: number;
  /** Whether that is a total of tests, and not of a compiler's or a linter's errors. */
  readonly countsTests: boolean;
  /** Its last lines, for output that was cut down to neither names nor messages. */
  readonly ending: number;
  /** How many characters of it were read. */
  readonly length: number;
  /** The files that it names, each as its subject. */
  readonly files?: readonly number[] | undefined;
  /** How many errors of a compiler or a linter it shows, where it shows no test. */
  readonly diagnostics?: number | undefined;
  /** How many failing tests it names, of which `tests` holds only the first few. */
  readonly named?: number | undefined;
  /** A hash of its messages without the values in them. */
  readonly shape?: number | undefined;
  /** Whether a message blames a service that is down or busy. */
  readonly isOutage?: boolean | undefined;
}

export interface ReadFailure {
  readonly failure: Fingerprint;
  readonly text: FailureText;
}

// Compilers put what matters first and test runners put it last, so the middle of a long output is only skimmed.
const HEAD = 6000;
const TAIL = 10_000;
const SKIMMED = 2_000_000;
const LINES_SKIMMED = 200;
const LINES_AT_EACH_END = 30;
const LINE_LENGTH = 240;
const MARKS_KEPT = 12;

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes begin with ESC
const COLOUR = /\x1b(?:\[[\d;?]{0,30}[A-Za-z]|\(B)/g;
/** What a task runner, a container or `grep -n` puts before each line. */
const LINE_PREFIX =
  /^(?:[@\w/.-]+[: ](?:test|build|lint|typecheck|check)[\w:-]*: |[\w-]+-\d +\| |#\d+ \d+\.\d+ |\d+[:-](?!\d))\s*/;
/** Durations, dates, positions, progress, ids, addresses, long numbers and temporary folders. */
const NOISE =
  /\b\d{1,9}(?:\.\d{1,9})? ?(?:[mµn]?s|sec|seconds)\b|\d{4}-\d\d-\d\d[T ]?\d{0,2}|:\d+(?:\.\d+)?|[([]\d+(?:, ?\d+)?[)\]]|\bline \d+|\[ *\d+%\]|\b0x[\da-f]+|\b[\da-f]{7,}(?:-[\da-f]{4,})*\b|\d{5,}|^\d+(?=:)|\/(?:tmp|var\/folders)\/[^/\s]+/g;
const HEADING = /^(?:E +)?[\w.]{0,80}(?:Error|Exception)\b|^\w+_test\.go:\d+: /;
const NAMES_A_FAILURE = /FAIL|not ok \d|[✗✕✖✘×]|\(fail\)|: error\b/;
const VALUES =
  /^(?:Received|actual|got|left)\b.*|"[^"]*"|'[^']*'|`[^`]*`|[[{].*[\]}]|[-+]?\d[\d.]*|\b(?:true|false|null|nil|none|undefined|NaN)\b/gi;
const PUNCTUATION = /^\[ERROR\]|[-\s:.,()[\]─━]+/g;

/** The lines in which `cue`, a global pattern, is found, each as its start and its end. */
function linesWith(cue: RegExp, text: string, most: number): [start: number, end: number][] {
  const lines: [number, number][] = [];
  cue.lastIndex = 0;
  while (lines.length < most && cue.test(text)) {
    const next = text.indexOf("\n", cue.lastIndex);
    const end = next < 0 ? text.length : next;
    lines.push([text.lastIndexOf("\n", cue.lastIndex - 1) + 1, end]);
    cue.lastIndex = end;
  }
  return lines;
}

/** Both ends of an output, in whole lines where it has any, and the failures between them, without colour. */
export function readablePart(output: string): string {
  if (output.length <= HEAD + TAIL) return output.replace(COLOUR, "");
  const [head, tail] = [output.slice(0, HEAD), output.slice(-TAIL)];
  const [from, to] = [head.lastIndexOf("\n") + 1, output.length - TAIL + tail.indexOf("\n") + 1];
  const middle = output.slice(from, Math.min(to, SKIMMED));
  const failures = linesWith(new RegExp(NAMES_A_FAILURE, "g"), middle, LINES_SKIMMED).map(
    ([start, end]) => `${middle.slice(start, Math.min(end, start + LINE_LENGTH))}\n`,
  );
  return (head.slice(0, from) + failures.join("") + output.slice(to)).replace(COLOUR, "");
}

/** A message that ends in a colon is only a heading, which different causes share. The cause is on the next line. */
function withCause(line: string, text: string, end: number): string {
  if (!line.endsWith(":") || !HEADING.test(line)) return line;
  const next = text.slice(end, end + 2 * LINE_LENGTH).trimStart();
  return `${line.replace(/\s+/g, " ")} ${next.split("\n", 1)[0]}`;
}

function linesWithCues(text: string): string[] {
  const lines = linesWith(CUE, text, Number.POSITIVE_INFINITY);
  return lines
    .filter(
      ([start, end], at) =>
        at < LINES_AT_EACH_END ||
        at >= lines.length - LINES_AT_EACH_END ||
        NAMES_A_FAILURE.test(text.slice(start, end)),
    )
    .map(([start, end]) => withCause(text.slice(start, end).trim(), text, end))
    .map((line) => line.trim().slice(0, LINE_LENGTH).replace(LINE_PREFIX, ""));
}

/** Leaves out folders, spacing and punctuation too, which vary with where and how a tool is run. */
function markOf(text: string): number {
  const words = text.replace(NOISE, "").split(" ");
  const names = words.map((word) => word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1));
  return hash(names.join("").replace(PUNCTUATION, ""));
}

/** Runners print a test bare in one place, and after its file and suite in another. */
const lastName = (title: string): string =>
  title
    .split(/ [>›] |::/)
    .at(-1)
    ?.split(" - ")[0] ?? title;
const groupOf = (match: RegExpExecArray | null): string | undefined => match?.slice(1).find(Boolean);
const marksOf = (texts: readonly string[]): number[] => [
  ...new Set([...new Set(texts)].slice(0, MARKS_KEPT).map(markOf)),
];
const endingOf = (text: string): number =>
  markOf(
    text
      .trimEnd()
      .slice(-2 * LINE_LENGTH)
      .split("\n")
      .slice(-6)
      .join(" "),
  );

const EXTENSION =
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|py|go|rs|rb|php|java|kt|swift|cs|c|cc|cpp|h|hpp|dart|exs?|s?css)\b/g;
const MENTIONS_READ = 60;
const NAME_LENGTH = 80;

/** The subjects of the source files that an output names. */
function subjectsIn(text: string): string[] {
  const subjects = new Set<string>();
  EXTENSION.lastIndex = 0;
  for (let count = 0; count < MENTIONS_READ; count++) {
    const end = EXTENSION.exec(text)?.index;
    if (end === undefined) break;
    let start = end;
    while (start > Math.max(0, end - NAME_LENGTH) && /[\w.$[\]-]/.test(text.charAt(start - 1))) start--;
    subjects.add(subjectOf(text.slice(start, end)));
  }
  return [...subjects];
}

/** The fingerprint of a failure that only the exit status shows. */
export const unreadFailure = (text: string): ReadFailure => ({
  failure: {
    tests: [],
    errors: [],
    total: 0,
    countsTests: false,
    ending: endingOf(text),
    length: text.length,
  },
  text: failureTextOf(text, [], []),
});

/** The failure that a check's output shows, or null. `text` comes from {@link readablePart}. */
export function readFailure(text: string): ReadFailure | null {
  const tests: string[] = [];
  const listed: string[] = [];
  const errors: string[] = [];
  const details: string[] = [];
  let total: number | undefined;
  const testTotals: number[] = [];
  let hasVerdict = false;
  for (const line of linesWithCues(text)) {
    const stated = groupOf(FAILURE_TOTAL.exec(line));
    if (Number(stated) > 0 && /fail/i.test(line)) testTotals.push(Number(stated));
    if (stated) total = Math.max(total ?? 0, Number(stated.slice(0, 9)));
    else if (FAILED.test(line) || RELAY.test(line)) hasVerdict = true;
    else if (ERROR.test(line)) errors.push(line);
    else if (DETAIL.test(line)) details.push(line);
    else {
      const title = groupOf(FAILING_TEST.exec(line));
      const item = groupOf(LISTED_TEST.exec(line));
      if (title) tests.push(lastName(title));
      else if (item) listed.push(lastName(item));
    }
  }
  if (!total && !hasVerdict && tests.length + errors.length === 0) return null;
  const names = total || tests.length > 0 ? [...tests, ...listed] : [];
  const messages = tests.length + listed.length + errors.length > 0 ? [...errors, ...details] : [];
  const countsTests = testTotals.length > 0;
  const failure = {
    named: new Set(names).size,
    shape: hash(marksOf(messages.map((line) => line.replace(VALUES, ""))).join()),
    isOutage: messages.some((line) => OUTAGE.test(line) && !/assert|expect|want/i.test(line)),
    tests: marksOf(names),
    errors: marksOf(messages),
    total: total ?? 0,
    countsTests,
    ending: endingOf(text),
    length: text.length,
    files: subjectsIn(text).map(hash),
    diagnostics: tests.length > 0 || countsTests ? 0 : errors.filter((line) => DIAGNOSTIC.test(line)).length,
  };
  return { failure, text: failureTextOf(text, names, testTotals) };
}
