import { type Call, type Entry, type Listing, readOptions, textOf, type Value } from "./call.ts";
import { resolvePath, STAR, UNKNOWN } from "./pattern.ts";

const bare = ({ names }: Entry): string => names.join("/");
const filesUnder = (root: string): Listing => ({
  root,
  spell: bare,
  picks: ({ isFolder }) => !isFolder,
  isGuess: true,
});

/** Some of the paths, and nobody knows which. */
const someOf = (value: Value): Listing => ({
  ...(typeof value === "object"
    ? value
    : { root: value, spell: () => value, picks: ({ names }) => !names.length }),
  isGuess: true,
});

function grep({ args, input = [UNKNOWN] }: Call): Value[] {
  const options = readOptions(args, "-A -B -C -m --include --exclude --exclude-dir");
  const [pattern, ...files] = options.operands.map(textOf);
  if (options.has("-l", "-L", "--files-with-matches"))
    return (files.length > 0 ? files : ["."]).map(filesUnder);
  if (files.length > 0 || options.has("-o")) return [UNKNOWN];
  // Only what means the same in every dialect.
  const isPlain =
    /^\^?(?:[\w/.-]|\\\.)+\$?$/.test(pattern ?? "") &&
    args.every((word) => !/^-(?![vE]+$)/.test(textOf(word)));
  return input.map((value) => {
    if (!isPlain || typeof value === "string") return someOf(value);
    const keeps = (entry: Entry): boolean =>
      new RegExp(pattern ?? "").test(value.spell(entry)) !== options.has("-v");
    return { ...value, picks: (entry) => value.picks(entry) && keeps(entry) };
  });
}

function ls({ args }: Call): Value[] {
  const { operands, has } = readOptions(args);
  // Of a folder it prints the names inside.
  const areFiles = has("-d") || operands.every((word) => /\.\w+$/.test(textOf(word)));
  if (operands.length > 0) return areFiles ? [...operands] : [...operands, STAR];
  const picks = ({ names }: Entry): boolean =>
    names.length === 1 && (has("-a", "-A") || !names[0]?.startsWith("."));
  return [{ root: ".", spell: bare, picks }];
}

function git({ args }: Call): Value[] {
  const { operands, dashes, has } = readOptions(args);
  if (operands[0] === "ls-files" && has("-i", "--ignored", "-d", "--deleted")) return [];
  if (operands[0] === "ls-files" || (operands[0] === "diff" && has("--name-only"))) {
    const paths = operands.slice(operands[0] === "diff" ? (dashes ?? operands.length) : 1).map(textOf);
    const arePlain = paths.length > 0 && paths.every((path) => /^[\w./-]+$/.test(path));
    const isTracked = has("-o", "--others")
      ? has("-c", "-m", "--cached", "--modified")
        ? undefined
        : false
      : true;
    return (arePlain ? paths : ["."]).map((path) => ({ ...filesUnder(path), isTracked }));
  }
  const namesCommit = /^(?:rev-list|rev-parse|merge-base|branch|describe)$/.test(textOf(operands[0]));
  return [namesCommit && !has("--show-toplevel", "--git-dir") ? "HEAD" : UNKNOWN];
}

/** The paths that a call would print, as far as they can be told without running it. */
export function outputOf(call: Call, temp: string): readonly Value[] {
  const { program, args, cwd, input = [UNKNOWN] } = call;
  const { operands } = readOptions(args, "-n -k");
  if (program === "echo") return args.filter((word) => !/^-[neE]+$/.test(textOf(word)));
  if (program === "printf" && /^%s(?:\\[n0])?$/.test(textOf(args[0]))) return args.slice(1);
  if (program === "pwd") return [cwd];
  if (program === "dirname" && typeof args[0] === "string" && !args[0].includes(UNKNOWN))
    return [resolvePath(cwd, `${args[0]}/..`)];
  // A new name, so nothing is there yet.
  if (program === "mktemp") return [`${temp}/tmp.made-by-mktemp`];
  if (program === "grep" || program === "rg") return grep(call);
  if (program === "ls") return ls(call);
  if (program === "git") return git(call);
  if (/^(?:cat|sort|uniq)$/.test(program) && operands.length === 0) return input;
  if (/^(?:head|tail)$/.test(program) && operands.length === 0) return input.map(someOf);
  return [UNKNOWN];
}
