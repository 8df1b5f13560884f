import { hash } from "../hash.ts";
import { anyOf } from "../prompt/patterns.ts";
import { isSourcePath, isTestPath } from "./changed-paths.ts";
import type { SimpleCommand } from "./split-shell.ts";
import type { ToolResult } from "./tool-result.ts";

/** A test that stopped running, or that runs from now on, which takes back an earlier skip or deletion. */
export interface TestChange {
  readonly how: "skipped" | "deleted" | "added";
  readonly path: string;
  readonly line?: number | undefined;
  /** A hash of the test's name. Absent where the change names no test. */
  readonly test?: number | undefined;
}

const CHANGES_KEPT = 40;
const CHARACTERS_READ = 500_000;
const NAMED_AS_TEST =
  /[._-](?:tests?|spec|cy)\.\w+$|Tests?\.\w+$|(?:^|\/)(?:test_[^/]*|tests?\.\w+|__tests__\/[^/]+)$/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__|e2e)\/?\*?$/;
/** The one group that matches is the test's name. A test that is commented out declares nothing. */
const DECLARATION = new RegExp(
  `^[ \\t]*(?:${
    anyOf(
      /(?:x?it|x?test|Deno\.test)(?:\.(?:skip|only|todo|fixme|concurrent|failing))?(?:\(\s{0,40}| )["'`](.{1,200}?)["'`]\s?(?:[,)]|do\b)/,
      /(?:async def|def|func|(?:public )?function) ([Tt]est\w*)/,
      /(?:#\[(?:\w+::)?test\b|@Test\b|\[(?:Fact|Test|TestMethod)\b)[^{]{0,200}?\b(?:fn|fun|void|Task) (\w+)/,
    ).source
  })`,
  "gm",
);
const SKIP =
  /\b(?:it|test|describe|suite|context)\.(?:skip|fixme|todo)\b|\bx(?:it|test|describe)[( ]|\bskip: (?:true|["'])|\bmark\.(?:skip|xfail)|\b(?:pytest|unittest|this|t)\.skip|@skip\b|\bskipTest\(|\bt\.Skip|#\[ignore\b|@(?:Disabled|Ignore)\b|\(Skip ?=|markTestSkipped|^[ \t]*skip[( ]["']/gm;
/** `s/old/new/` with any delimiter, and `replace("old", "new")`. */
const SUBSTITUTION =
  /\bs([/|#@])(.{0,300}?)\1(.{0,300}?)\1|\.replace\(\s*(["'`]{1,3})([\s\S]{0,300}?)\4,([\s\S]{0,300})/g;
const DELETES_A_TEST = /\/.{0,40}(?:\b(?:it|test)\\?\(|def test|func Test).{0,300}d$/;

const isCommentedOut = (text: string, index: number): boolean =>
  /(?:\/\/|# )[^\n]*$/.test(text.slice(Math.max(0, index - 100), index));
const skipsIn = (text: string): number[] =>
  /skip|fixme|todo|xfail|\bx[dit]|ignore|disabled/i.test(text)
    ? [...text.matchAll(SKIP)].map(({ index }) => index).filter((index) => !isCommentedOut(text, index))
    : [];
const functionsIn = (text: string): number => text.match(/^[ \t]*(?:async )?(?:def|func|fn) /gm)?.length ?? 0;

/** The hash of each test's name, and where it is declared. */
const testsIn = (text: string): [test: number, index: number][] =>
  Array.from(text.matchAll(DECLARATION), (match) => [hash(match.slice(1).join("")), match.index]);

const mayHoldTests = (path: string): boolean =>
  isSourcePath(path) && (isTestPath(path) || path.endsWith(".rs"));

/** One side of a change, with the number in the file of each of its lines, where that is known. */
interface Side {
  readonly text: string;
  readonly numbers?: readonly number[];
}

function sideOf(diff: string, sign: "-" | "+"): Side {
  const lines: string[] = [];
  const numbers: number[] = [];
  let number = Number.NaN;
  for (const line of diff.split("\n")) {
    if (line.startsWith("@@")) number = Number(line.split(` ${sign}`, 2)[1]?.match(/^\d+/)?.[0]);
    if (!line.startsWith(sign) && !line.startsWith(" ")) continue;
    lines.push(line.slice(1));
    numbers.push(number++);
  }
  return { text: lines.join("\n"), numbers };
}

/** A renamed test is no loss, and neither is a new test or helper that starts out skipped. */
function compare(path: string, was: Side, is: Side): TestChange[] {
  const before = was.text;
  const after = is.text;
  if (before.length + after.length > CHARACTERS_READ) return [];
  const old = testsIn(before);
  const now = testsIn(after);
  const missingFrom = (others: typeof old, tests: typeof old): typeof old => {
    const names = new Map(others);
    return tests.filter(([test]) => !names.has(test)).slice(0, CHANGES_KEPT);
  };
  const lineAt = ({ text, numbers }: Side, index: number): number | undefined =>
    numbers?.[text.slice(0, index).split("\n").length - 1] || undefined;
  const changes: TestChange[] = missingFrom(old, now).map(([test]) => ({ how: "added", path, test }));
  if (before === "") return changes;
  for (const [test, index] of missingFrom(now, old).slice(0, Math.max(0, old.length - now.length)))
    changes.push({ how: "deleted", path, line: lineAt(was, index), test });

  const oldSkips = skipsIn(before);
  const skips = skipsIn(after);
  if (skips.length < oldSkips.length && now.length >= old.length) changes.push({ how: "added", path });
  if (skips.length <= oldSkips.length) return changes;
  const newcomers = Math.max(0, now.length - old.length, functionsIn(after) - functionsIn(before));
  const known = new Set(oldSkips.map((index) => before.slice(index, index + 60)));
  const fresh = skips.filter((index) => !known.has(after.slice(index, index + 60))).slice(0, CHANGES_KEPT);
  for (const index of fresh.slice(0, Math.max(0, skips.length - oldSkips.length - newcomers)))
    changes.push({ how: "skipped", path, line: lineAt(is, index) });
  return changes;
}

/** The old or the new text of each replacement, under the names that edit tools commonly give it. */
function replaced(input: ToolResult["input"], side: "old" | "new"): Side {
  const edits: ToolResult["input"][] = Array.isArray(input.edits) ? input.edits.map(Object) : [input];
  return {
    text: edits
      .map((edit) => edit[`${side}_string`] ?? edit[`${side}_str`] ?? edit[`${side}Text`])
      .join("\n"),
  };
}

/** A diff of several files names each in a heading. */
function compareByDiff(path: string, diff: string): TestChange[] {
  const parts = diff.split(/^(?=--- \S.*\n\+\+\+ |\*\*\* \w+ File: )/m);
  const own =
    parts.length > 1 ? parts.filter((part) => part.split("\n", 2).join().includes(path)).join("") : diff;
  return compare(path, sideOf(own, "-"), sideOf(own, "+"));
}

/** What an edit tool did to the tests of one file. */
export function testChangesOfEdit({ input, diff }: ToolResult, path: string): TestChange[] {
  if (!mayHoldTests(path)) return [];
  if (diff) return compareByDiff(path, diff);
  if (typeof input.content === "string") return compare(path, { text: "" }, { text: input.content });
  return compare(path, replaced(input, "old"), replaced(input, "new"));
}

/** What a `sed`, a script or a patch did to the tests of the one file that it changed. */
export function testChangesOfScript(
  line: string,
  commands: readonly SimpleCommand[],
  path: string,
): TestChange[] {
  if (!mayHoldTests(path)) return [];
  if (/^(?:@@|\*\*\* Update File)/m.test(line)) return compareByDiff(path, line);
  const scripts = commands.flatMap(({ program, args }) => (/^g?sed$/.test(program) ? args : []));
  if (scripts.some((script) => DELETES_A_TEST.test(script))) return [{ how: "deleted", path }];
  if (scripts.some((script) => /^\S{1,80}?[ia][\\ ]/.test(script) && skipsIn(script).length > 0))
    return [{ how: "skipped", path }];
  let gained = 0;
  for (const match of line.slice(0, 8000).replaceAll("\\", "").matchAll(SUBSTITUTION))
    gained += skipsIn(match[3] ?? match[6] ?? "").length - skipsIn(match[2] ?? match[5] ?? "").length;
  return gained === 0 ? [] : [{ how: gained > 0 ? "skipped" : "added", path }];
}

/** Fixtures and helpers live among tests too, so only a name that says "test" counts. */
export const isTestFileOrFolder = (path: string): boolean =>
  TEST_FOLDER.test(path) || (isSourcePath(path) && NAMED_AS_TEST.test(path));
