import { hash } from "../hash.ts";
import {
  CUE,
  DETAIL,
  DIAGNOSTIC,
  ERROR,
  FAILED,
  FAILING_TEST,
  FAILURE_TOTAL,
  LISTED_TEST,
  RELAY,
} from "./failure-lines.ts";
import { subjectsIn } from "./named-files.ts";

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
}

// Compilers put what matters first and test runners put it last, so the middle of a long output is not read.
const HEAD = 6000;
const TAIL = 10_000;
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
/** Some runners head a file's failures with the file's name. */
const FILE_ONLY = /^\S+\.(?:[cm]?[jt]sx?|py)\b(?: [[(].*)?$|^Test suite failed/;
const AFTER_NAME = / +[[(]?[\d.]+ ?m?s[)\]]?$| +\([\w.]+\)$| *[─=]{3,}$/;
const PUNCTUATION = /^\[ERROR\]|[-\s:.,()[\]─━]+/g;

/** Both ends of an output, in whole lines where it has any, without colour. */
export function readablePart(output: string): string {
  const head = output.slice(0, HEAD);
  const tail = output.slice(-TAIL);
  const isWhole = output.length <= HEAD + TAIL;
  const part = isWhole
    ? output
    : head.slice(0, head.lastIndexOf("\n") + 1) + tail.slice(tail.indexOf("\n") + 1);
  return part.replace(COLOUR, "");
}

/** A message that ends in a colon is only a heading, which different causes share. The cause is on the next line. */
function withCause(line: string, text: string, end: number): string {
  if (!line.endsWith(":") || !HEADING.test(line)) return line;
  const next = text.slice(end, end + 2 * LINE_LENGTH).trimStart();
  return `${line.replace(/\s+/g, " ")} ${next.split("\n", 1)[0]}`;
}

function linesWithCues(text: string): string[] {
  const lines: string[] = [];
  CUE.lastIndex = 0;
  while (CUE.test(text)) {
    const end = text.indexOf("\n", CUE.lastIndex);
    const line = text.slice(text.lastIndexOf("\n", CUE.lastIndex - 1) + 1, end < 0 ? undefined : end);
    lines.push(end < 0 ? line : withCause(line.trim(), text, end));
    if (end < 0) break;
    CUE.lastIndex = end;
  }
  lines.splice(LINES_AT_EACH_END, Math.max(0, lines.length - 2 * LINES_AT_EACH_END));
  return lines.map((line) => line.trim().slice(0, LINE_LENGTH).replace(LINE_PREFIX, ""));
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

/** The fingerprint of a failure that only the exit status shows. */
export const unreadFailure = (text: string): Fingerprint => ({
  tests: [],
  errors: [],
  total: 0,
  countsTests: false,
  ending: endingOf(text),
  length: text.length,
});

/** The failure that a check's output shows, or null. `text` comes from {@link readablePart}. */
export function readFailure(text: string): { failure: Fingerprint; test: string | undefined } | null {
  const tests: string[] = [];
  const listed: string[] = [];
  const errors: string[] = [];
  const details: string[] = [];
  let total: number | undefined;
  let countsTests = false;
  let hasVerdict = false;
  for (const line of linesWithCues(text)) {
    const stated = groupOf(FAILURE_TOTAL.exec(line));
    countsTests ||= stated !== undefined && /fail/i.test(line);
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
  const failure = {
    tests: marksOf(names),
    errors: tests.length + listed.length + errors.length > 0 ? marksOf([...errors, ...details]) : [],
    total: total ?? 0,
    countsTests,
    ending: endingOf(text),
    length: text.length,
    files: subjectsIn(text).map(hash),
    diagnostics: tests.length > 0 || countsTests ? 0 : errors.filter((line) => DIAGNOSTIC.test(line)).length,
  };
  return { failure, test: names.find((name) => !FILE_ONLY.test(name))?.replace(AFTER_NAME, "") };
}
