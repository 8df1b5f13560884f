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
} from "./failure-lines.ts";
import { type FailureText, firstTestOf } from "./failure-text.ts";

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
  /** Where it names tests, a hash of its messages without the values in them. */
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
const NAMES_A_FAILURE = /FAIL|not ok \d|[✗✕✖✘×]|\(fail\)|: error\b/g;
const VALUES =
  /^(?:Received|actual|got|left)\b.*|"[^"]*"|'[^']*'|`[^`]*`|[[{].*[\]}]|[-+]?\d[\d.]*|\b(?:true|false|null|nil|none|undefined|NaN)\b/gi;
/** Folders, spacing and punctuation vary with where and how a tool is run. */
const LAYOUT = /^ *\[ERROR\]|(?<![^ ])[^ ]*[/\\]|[-\s:.,()[\]─━]/g;

/** The lines in which `cue`, a global pattern, is found. */
function linesWith(cue: RegExp, text: string, most: number): string[] {
  const lines: string[] = [];
  cue.lastIndex = 0;
  while (lines.length < most && cue.test(text)) {
    const start = text.lastIndexOf("\n", cue.lastIndex - 1) + 1;
    const next = text.indexOf("\n", cue.lastIndex);
    cue.lastIndex = next < 0 ? text.length : next;
    lines.push(withCause(text.slice(start, cue.lastIndex).trim(), text, cue.lastIndex).slice(0, LINE_LENGTH));
  }
  return lines;
}

/** A message that ends in a colon is only a heading, which different causes share. The cause is on the next line. */
function withCause(line: string, text: string, end: number): string {
  if (!line.endsWith(":") || !HEADING.test(line)) return line;
  const next = text.slice(end, end + 2 * LINE_LENGTH).trimStart();
  return `${line.replace(/\s+/g, " ")} ${next.split("\n", 1)[0]}`.trim();
}

/** Both ends of an output, in whole lines where it has any, and the failures between them, without colour. */
export function readablePart(output: string): string {
  if (output.length <= HEAD + TAIL) return output.replace(COLOUR, "");
  const from = output.lastIndexOf("\n", HEAD - 1) + 1;
  const to = output.length - TAIL + output.slice(-TAIL).indexOf("\n") + 1;
  const failures = linesWith(NAMES_A_FAILURE, output.slice(from, Math.min(to, SKIMMED)), LINES_SKIMMED);
  return (output.slice(0, from) + [...failures, output.slice(to)].join("\n")).replace(COLOUR, "");
}

const isWorthReading = (line: string, at: number, { length }: readonly string[]): boolean =>
  at < LINES_AT_EACH_END || at >= length - LINES_AT_EACH_END || line.search(NAMES_A_FAILURE) >= 0;

const markOf = (text: string): number => hash(text.replace(NOISE, "").replace(LAYOUT, ""));

/** Runners print a test bare in one place, and after its file and suite in another. */
const lastName = (title: string): string => title.replace(/^.*(?: [>›] |::)/, "").replace(/ - .*/, "");
const groupOf = (pattern: RegExp, line: string): string => pattern.exec(line)?.slice(1).join("") ?? "";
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

/** The extension of a source file. The group is the name before it. */
const FILE_NAME =
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|py|go|rs|rb|php|java|kt|swift|cs|c|cc|cpp|h|hpp|dart|exs?|s?css)\b(?<=([\w.$[\]-]{0,80})\.\w+)/g;
const MENTIONS_READ = 60;

/** The hashes of the subjects of the source files that an output names. */
function filesIn(text: string): number[] {
  const names = new Set([...text.matchAll(FILE_NAME)].slice(0, MENTIONS_READ).map((match) => match[1] ?? ""));
  return [...new Set([...names].map(subjectOf))];
}

/** A failure that only the exit status shows. */
export const unreadFailure = (output: string): ReadFailure => ({
  failure: {
    tests: [],
    errors: [],
    total: 0,
    countsTests: false,
    ending: endingOf(output),
    length: output.length,
  },
  text: { output },
});

/** The failure that a check's output shows, or null. `text` comes from {@link readablePart}. */
export function readFailure(text: string): ReadFailure | null {
  const tests: string[] = [];
  const listed: string[] = [];
  const errors: string[] = [];
  const details: string[] = [];
  let total = 0;
  const testTotals: number[] = [];
  let hasVerdict = false;
  for (const whole of linesWith(CUE, text, Number.POSITIVE_INFINITY).filter(isWorthReading)) {
    const line = whole.replace(LINE_PREFIX, "");
    const stated = groupOf(FAILURE_TOTAL, line);
    if (Number(stated) > 0 && /fail/i.test(line)) testTotals.push(Number(stated));
    if (stated) total = Math.max(total, Number(stated.slice(0, 9)));
    else if (FAILED.test(line)) hasVerdict = true;
    else if (ERROR.test(line)) errors.push(line);
    else if (DETAIL.test(line)) details.push(line);
    else if (FAILING_TEST.test(line)) tests.push(lastName(groupOf(FAILING_TEST, line)));
    else if (LISTED_TEST.test(line)) listed.push(lastName(groupOf(LISTED_TEST, line)));
  }
  if (!total && !hasVerdict && tests.length + errors.length === 0) return null;
  const names = total || tests.length > 0 ? [...tests, ...listed] : [];
  const messages = tests.length + listed.length + errors.length > 0 ? [...errors, ...details] : [];
  const countsTests = testTotals.length > 0;
  const failure = {
    named: new Set(names).size,
    shape:
      names.length > 0 ? hash(marksOf(messages.map((line) => line.replace(VALUES, ""))).join()) : undefined,
    isOutage: messages.some((line) => OUTAGE.test(line) && !/assert|expect|want/i.test(line)),
    tests: marksOf(names),
    errors: marksOf(messages),
    total,
    countsTests,
    ending: endingOf(text),
    length: text.length,
    files: filesIn(text),
    diagnostics: tests.length > 0 || countsTests ? 0 : errors.filter((line) => DIAGNOSTIC.test(line)).length,
  };
  // Each package of a workspace gives a total of its own, and the last line may repeat one.
  const count = testTotals.length === 1 ? testTotals[0] : undefined;
  return { failure, text: { test: firstTestOf(names), count, output: text } };
}
