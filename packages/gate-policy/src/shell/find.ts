import { type Entry, type Listing, textOf, type Value } from "./call.ts";
import { nameOf, toRegExp, wildcardsIn } from "./pattern.ts";

/** What `find` does to the paths that reach one place in its expression. */
export interface FindAction {
  /** The command, with `{}` in it. None for printing. */
  readonly words: readonly Value[];
  readonly listings: readonly Listing[];
}

/** Undefined is "maybe". `reached` gathers the places of the actions that may run, and `PRUNED`. */
type Test = (entry: Entry, path: string, reached: Set<number>, isSure: boolean) => boolean | undefined;

const PRUNED = -1;
const TAKES_VALUE =
  /^-(?:[acm](?:time|min)|[ac]?newer\w*|size|perm|user|group|[ug]id|i?regex|regextype|xtype|i?lname|links|inum|samefile|fstype|f?printf|fprint0?|fls)$/;

/** With `decisive` false this is "and", and with true "or". */
const join =
  (left: Test, right: Test, decisive: boolean): Test =>
  (entry, path, reached, isSure) => {
    const first = left(entry, path, reached, isSure);
    if (first === decisive) return first;
    const second = right(entry, path, reached, isSure && first !== undefined);
    return second === decisive || first !== undefined ? second : undefined;
  };

/** Reads `find`'s arguments. A test that needs more than a path, such as `-mtime`, may be either true or false. */
export function readFind(args: readonly Value[]): FindAction[] {
  const words = args.map(textOf);
  let at = words.findIndex((word) => !/^-[HLPE]$/.test(word));
  const roots: string[] = [];
  while (at >= 0 && at < words.length && !/^[-(!]/.test(words[at] as string))
    roots.push(words[at++] as string);
  const commands: Value[][] = [];
  const depth = { "-mindepth": 0, "-maxdepth": Number.POSITIVE_INFINITY };
  let isGuess = false;

  function action(command: Value[]): Test {
    const place = commands.push(command) - 1;
    return (_entry, _path, reached) => reached.add(place) && (command.length === 0 || undefined);
  }

  function readTest(): Test {
    const word = words[at++] ?? "";
    if (word === "(") {
      const inner = readEither();
      at++;
      return inner;
    }
    if (word === "!" || word === "-not") {
      const inner = readTest();
      return (...given) => ({ true: false, false: true })[String(inner(...given))];
    }
    if (/^-i?(?:name|path|wholename)$/.test(word)) {
      const matching = { crossesFolders: true, ignoresCase: word.startsWith("-i") };
      const pattern = toRegExp(wildcardsIn(words[at++] ?? ""), matching);
      return (_entry, path) => pattern.test(/^-i?name$/.test(word) ? nameOf(path) : path);
    }
    if (/^-(?:exec|ok)(?:dir)?$/.test(word)) {
      const start = at;
      while (at < words.length && !/^[;+]$/.test(words[at] as string)) at++;
      return action(args.slice(start, at++));
    }
    if (word === "-type") {
      const types = words[at++] ?? "";
      return ({ isFolder }) => types.includes(isFolder ? "d" : "f");
    }
    // It removes only empty folders.
    if (word === "-delete") return action(["rm", "{}"]);
    if (/^-print0?$/.test(word)) return action([]);
    if (word === "-prune") return (_entry, _path, reached, isSure) => !isSure || !!reached.add(PRUNED);
    // What is empty holds no work.
    if (word === "-empty") return () => false;
    if (word === "-mindepth" || word === "-maxdepth") depth[word] = Number(words[at++]);
    if (/^-(?:(?:min|max)?depth|xdev|true)$/.test(word)) return () => true;
    if (TAKES_VALUE.test(word)) at++;
    isGuess = true;
    return () => undefined;
  }

  function readBoth(): Test {
    let test: Test = () => true;
    while (at >= 0 && at < words.length && !/^(?:-or?|\))$/.test(words[at] as string)) {
      if (/^-a(?:nd)?$/.test(words[at] as string)) at++;
      test = join(test, readTest(), false);
    }
    return test;
  }

  function readEither(): Test {
    const left = readBoth();
    if (!/^-or?$/.test(words[at] ?? "")) return left;
    at++;
    return join(left, readEither(), true);
  }

  const expression = readEither();
  const whole = commands.length > 0 ? expression : join(expression, action([]), false);

  function listing(root: string, place: number): Listing {
    const spell = ({ names }: Entry): string =>
      [names.length ? root.replace(/\/$/, "") : root, ...names].join("/");
    function reaches(entry: Entry, wanted: number): boolean {
      const reached = new Set<number>();
      if (entry.names.length < depth["-mindepth"] || entry.names.length > depth["-maxdepth"]) return false;
      whole(entry, spell(entry), reached, true);
      return reached.has(wanted);
    }
    // `-delete` visits a folder's files first, so `-prune` does not protect them.
    const prunes = words.includes("-prune") && !words.includes("-delete") && !words.includes("-depth");
    const isPruned = ({ names }: Entry): boolean =>
      prunes && names.some((_, count) => reaches({ names: names.slice(0, count), isFolder: true }, PRUNED));
    return { root, spell, isGuess, picks: (entry) => reaches(entry, place) && !isPruned(entry) };
  }

  return commands.map((words, place) => ({
    words,
    listings: (roots.length > 0 ? roots : ["."]).map((root) => listing(root, place)),
  }));
}
