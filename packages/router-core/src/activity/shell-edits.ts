import { resolvePath } from "./changed-paths.ts";
import type { SimpleCommand } from "./split-shell.ts";

const PATHS_KEPT = 32;
/** What only the shell could resolve, and what is no file name. */
const UNRESOLVED = /[$`{\n]|^~|^-?$/;
/** Captured output and what a build leaves behind are not the work. */
const BY_PRODUCT =
  /^\/dev\/|\.(?:log|out|tmp|bak|pid|(?:db|sqlite3?)(?:-wal|-shm|\*)?)$|(?:^|\/)(?:node_modules|dist|target|coverage|__pycache__|\.(?:git|next|cache|turbo|venv))(?:\/|$)/;

const operands = (args: readonly string[]): string[] =>
  args.filter((arg) => arg !== "" && !arg.startsWith("-"));

/** The files of `sed -i` and `perl -i`. The script follows a flag or, with none, is the first operand. */
function editedInPlace(args: readonly string[]): string[] {
  if (!args.some((arg) => /^-(?:[0-9Eaelnprsuwz]*i|-in-place)/.test(arg))) return [];
  const isScriptFlag = (arg = ""): boolean => /^-(?:[0-9Ealnprsuwz]*[ef]|-expression|-file)$/.test(arg);
  // BSD sed takes the backup's suffix as a word of its own.
  const isSuffix = (arg: string, at: number): boolean => args[at - 1] === "-i" && /^\.\w+$/.test(arg);
  const files = operands(args.filter((arg, at) => !isScriptFlag(args[at - 1]) && !isSuffix(arg, at)));
  return args.some((arg) => isScriptFlag(arg) || arg.startsWith("--expression=")) ? files : files.slice(1);
}

function destinations(args: readonly string[]): string[] {
  const sources = operands(args);
  const target = sources.pop();
  if (target === undefined) return [];
  const isFolder = sources.length > 1 || /(?:\/|^\.\.?)$/.test(target);
  return isFolder ? sources.map((source) => `${target}/${source.split("/").at(-1)}`) : [target];
}

/** The paths that a program's arguments tell it to change. */
export function editedBy({ program, args }: Pick<SimpleCommand, "program" | "args">): string[] {
  switch (program) {
    case "sed":
    case "gsed":
    case "perl":
      return editedInPlace(args);
    case "tee":
    case "rm":
    case "unlink":
    case "touch":
      return operands(args);
    case "cp":
      return destinations(args);
    case "mv":
      return [...operands(args).slice(0, -1), ...destinations(args)];
    case "git":
      return args[0] === "mv" || (args[0] === "rm" && !args.includes("--cached"))
        ? editedBy({ program: args[0], args: args.slice(1) })
        : [];
    default:
      return [];
  }
}

/** Whether it rewrites a file, wherever that is. Copies, removals and captured output are often only tidying. */
export function isRewrite({ program, args }: Pick<SimpleCommand, "program" | "args">): boolean {
  const start = program === "find" ? args.indexOf("-exec") + 2 : 0;
  const inner = start > 0 ? (args[start - 1] ?? "") : program;
  // Under `xargs` the files are not in the line.
  return (
    /^(?:g?sed|perl|touch)$/.test(inner) &&
    editedBy({ program: inner, args: [...args.slice(start), "$"] }).length > 0
  );
}

/** A change to one path. `moved` is the place that a file left, and `restored` undoes its changes. */
export interface ShellEdit {
  readonly how: "edited" | "written" | "removed" | "moved" | "restored";
  /** Absolute. */
  readonly path: string;
  /** The place of its command in the line. */
  readonly at: number;
}

function editsOf(command: SimpleCommand): Omit<ShellEdit, "at">[] {
  const { program, args, writes } = command;
  const verb = program === "git" ? args[0] : program;
  const all = (how: ShellEdit["how"], paths: readonly string[]): Omit<ShellEdit, "at">[] =>
    paths.map((path) => ({ how, path }));
  if (program === "git" && (verb === "restore" || verb === "checkout") && !args.includes("--staged"))
    return all(
      "restored",
      operands(args.slice(1)).filter((path) => path.includes(".")),
    );
  const paths = editedBy(command);
  const sources = verb === "mv" ? operands(program === "git" ? args.slice(1) : args).length - 1 : 0;
  const how =
    verb === "rm" || verb === "unlink" ? "removed" : verb === "cp" || verb === "tee" ? "written" : "edited";
  return [
    ...all("written", writes),
    ...all("moved", paths.slice(0, sources)),
    ...all(how, paths.slice(sources)),
  ];
}

/** What a command line changes, if it starts in `start`. */
export function shellEdits(commands: readonly SimpleCommand[], start: string): ShellEdit[] {
  // One folder for each open subshell. After a `cd` that cannot be followed, it is a place outside any project.
  const folders = [start];
  const edits: ShellEdit[] = [];
  for (const [at, command] of commands.entries()) {
    const depth = Math.max(0, command.depth);
    folders.splice(depth + 1);
    const folder = folders.at(-1) ?? start;
    for (const { how, path } of editsOf(command)) {
      if (edits.length === PATHS_KEPT) return edits;
      if (!UNRESOLVED.test(path) && !BY_PRODUCT.test(path))
        edits.push({ how, path: resolvePath(folder, path), at });
    }
    if (command.program !== "cd" && command.program !== "pushd") continue;
    const [target = "~"] = operands(command.args);
    while (folders.length <= depth) folders.push(folder);
    folders[depth] = UNRESOLVED.test(target) || folder.length > 1000 ? "/?" : resolvePath(folder, target);
  }
  return edits;
}
