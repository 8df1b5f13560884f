import { type Entry, isAmong, type Listing, textOf, type Value } from "./call.ts";
import { nameOf, parentOf, toRegExp, wildcardsIn } from "./pattern.ts";

/** 1 is true, 0 false, and `MAYBE` lies between. So "and" is the least of two, and "or" the greatest. */
type Test = (entry: Entry) => number;

const MAYBE = 0.5;
const TAKES_VALUE =
  /^-(?:[acm](?:time|min)|[ac]?newer\w*|size|perm|user|group|[ug]id|i?regex|regextype|xtype|i?lname|links|inum|samefile|fstype|f?printf|fprint0?|fls)$/;

const always: Test = () => 1;
const not =
  (test: Test): Test =>
  (entry) =>
    1 - test(entry);
const both =
  (left: Test, right: Test): Test =>
  (entry) =>
    Math.min(left(entry), right(entry));

/** What `find` does: each command, with `{}` in it, and the paths that may reach it. */
export function readFind(args: readonly Value[]): [command: Value[], paths: Listing[]][] {
  const words = args.map(textOf);
  let at = 0;
  const take = (pattern: RegExp): string | undefined =>
    pattern.test(words[at] ?? "") ? words[at++] : undefined;
  const actions: [command: Value[], reaches: Test][] = [];
  const prunings: Test[] = [];
  const limits = { "-mindepth": 0, "-maxdepth": Number.POSITIVE_INFINITY };
  let isGuess = false;

  /** `reaches` says whether the expression gets as far as this test. */
  function readTest(reaches: Test): Test {
    const word = words[at++] ?? "";
    if (word === "(") return readEither(reaches);
    if (word === "!" || word === "-not") return not(readTest(reaches));
    if (/^-i?(?:name|path|wholename)$/.test(word)) {
      const matching = { crossesFolders: true, ignoresCase: word.startsWith("-i") };
      const pattern = toRegExp(wildcardsIn(words[at++] ?? ""), matching);
      return ({ path }) => Number(pattern.test(/^-i?name$/.test(word) ? nameOf(path) : path));
    }
    if (word === "-type") {
      const types = words[at++] ?? "";
      return ({ isFolder }) => Number(types.includes(isFolder ? "d" : "f"));
    }
    // What is empty holds no work.
    if (word === "-empty") return not(always);
    if (/^-(?:exec|ok)(?:dir)?$/.test(word)) {
      const start = at;
      while (!isAmong(words[at] ?? ";", "; +")) at++;
      actions.push([args.slice(start, at++), reaches]);
      return () => MAYBE;
    }
    // `-delete` removes a folder only if it is empty, as `rm` alone would not.
    if (isAmong(word, "-delete -print -print0"))
      actions.push([[word === "-delete" ? "rm" : "echo", "{}"], reaches]);
    else if (word === "-prune") prunings.push(reaches);
    else if (word === "-mindepth" || word === "-maxdepth") limits[word] = Number(words[at++]);
    else if (!isAmong(word, "-depth -xdev -true")) {
      // A test such as `-mtime` needs more than a path.
      if (TAKES_VALUE.test(word)) at++;
      isGuess = true;
      return () => MAYBE;
    }
    return always;
  }

  function readEither(reaches: Test): Test {
    let left = always;
    while (at < words.length && !take(/^\)$/)) {
      if (take(/^-or?$/)) return not(both(not(left), not(readEither(both(reaches, not(left))))));
      take(/^-a(?:nd)?$/);
      left = both(left, readTest(both(reaches, left)));
    }
    return left;
  }

  while (take(/^-[HLPE]$/));
  const first = at;
  while (take(/^[^-(!]/));
  const roots = at > first ? words.slice(first, at) : ["."];
  const whole = readEither(always);
  if (actions.length === 0) actions.push([["echo", "{}"], whole]);

  // A limit that is not known is no number, and excludes nothing.
  const isVisited = ({ depth }: Entry): boolean =>
    !(depth < 0 || depth < limits["-mindepth"] || depth > limits["-maxdepth"]);
  function isPruned({ path, depth }: Entry): boolean {
    const parent = { path: parentOf(path), depth: depth - 1, isFolder: true };
    return isVisited(parent) && (prunings.some((reaches) => reaches(parent) === 1) || isPruned(parent));
  }
  // `-delete` visits a folder's files first, so `-prune` does not protect them.
  const prunes = prunings.length > 0 && !words.includes("-delete") && !words.includes("-depth");
  return actions.map(([command, reaches]) => {
    const picks = (entry: Entry): boolean =>
      isVisited(entry) && reaches(entry) > 0 && !(prunes && isPruned(entry));
    return [command, roots.map((root) => ({ root, isGuess, picks }))];
  });
}
