import { type Call, type Entry, isAmong, type Listing, readOptions, textOf, type Value } from "./call.ts";
import { resolvePath, STAR, UNKNOWN } from "./pattern.ts";

const filesUnder = (roots: readonly string[], isTracked?: boolean): Listing[] =>
  (roots.length > 0 ? roots : ["."]).map((root) => ({
    root,
    picks: ({ isFolder }) => !isFolder,
    isGuess: true,
    isTracked,
  }));

/** Some of the paths, and nobody knows which. */
const someOf = (value: Value): Listing => ({
  ...(typeof value === "object" ? value : { root: value, picks: ({ depth }) => depth === 0 }),
  isGuess: true,
});

function grep(args: readonly Value[], input: readonly Value[]): Value[] {
  const { options, operands, has } = readOptions(
    args,
    "-A= -B= -C= -m= --include= --exclude= --exclude-dir=",
  );
  const [pattern = "", ...files] = operands.map(textOf);
  if (has("-l -L --files-with-matches")) return filesUnder(files);
  if (files.length > 0 || has("-o")) return [UNKNOWN];
  // Only what means the same in every dialect.
  const isPlain =
    /^\^?(?:[\w/.-]|\\\.)+\$?$/.test(pattern) && options.every(([name]) => isAmong(name, "-v -E"));
  // Some programs print a `./` before a path, and others do not.
  const keeps = ({ path }: Entry): boolean =>
    [path, path.replace(/^\.\//, "")].some((line) => new RegExp(pattern).test(line) !== has("-v"));
  return input.map((value) =>
    isPlain && typeof value === "object"
      ? { ...value, picks: (entry) => value.picks(entry) && keeps(entry) }
      : someOf(value),
  );
}

/** The paths that a call would print, as far as they can be told without running it. */
export function outputOf({ program, args, cwd, input = [UNKNOWN] }: Call, temp: string): readonly Value[] {
  const { operands, dashes, has } = readOptions(args, "-n= -k=");
  const words = operands.map(textOf);
  const [first = UNKNOWN] = words;
  switch (program) {
    case "echo":
      return args.filter((word) => !/^-[neE]+$/.test(textOf(word)));
    case "printf":
      return /^%s(?:\\[n0])?$/.test(first) ? args.slice(1) : [UNKNOWN];
    case "pwd":
      return [cwd];
    case "dirname":
      return [first.includes(UNKNOWN) ? UNKNOWN : resolvePath(cwd, `${first}/..`)];
    // A new name, so nothing is there yet.
    case "mktemp":
      return [`${temp}/tmp.made-by-mktemp`];
    case "grep":
    case "rg":
      return grep(args, input);
    case "ls": {
      const picks = ({ path, depth }: Entry): boolean =>
        depth === 1 && (has("-a -A") || !path.startsWith("./."));
      if (words.length === 0) return [{ root: ".", picks }];
      // Of a folder it prints the names inside.
      return has("-d") || words.every((word) => /\.\w+$/.test(word)) ? operands : [...operands, STAR];
    }
    case "git": {
      if (isAmong(first, "rev-list rev-parse merge-base branch describe"))
        return [has("--show-toplevel --git-dir") ? UNKNOWN : "HEAD"];
      if (first === "ls-files" && has("-i --ignored -d --deleted")) return [];
      if (first !== "ls-files" && !(first === "diff" && has("--name-only"))) return [UNKNOWN];
      const paths = words.slice(first === "diff" ? (dashes ?? words.length) : 1);
      const isTracked = !has("-o --others") || (has("-c -m --cached --modified") && undefined);
      return filesUnder(paths.every((path) => /^[\w./-]+$/.test(path)) ? paths : [], isTracked);
    }
  }
  if (words.length > 0 || !isAmong(program, "cat sort uniq head tail")) return [UNKNOWN];
  return isAmong(program, "head tail") ? input.map(someOf) : input;
}
