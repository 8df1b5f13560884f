// What a command line changes.
import { keepBothEnds } from "../prompt/clip.ts";
import { resolvePath } from "./changed-paths.ts";
import type { SimpleCommand } from "./split-shell.ts";

/** A change to one path. `moved` is the place that a file left, and `restored` undoes its changes. */
export interface FileEdit {
  readonly how: "edited" | "written" | "removed" | "moved" | "restored";
  /** Absolute. */
  readonly path: string;
  /** The place of its command in the line. */
  readonly at: number;
}

const PATHS_KEPT = 32;
/** What only the shell could resolve, and what is no file name. */
const UNRESOLVED = /[$`{\n]|^~|^-?$/;
/** Captured output and what a build leaves behind are not the work. */
const BY_PRODUCT =
  /^\/dev\/|\.(?:log|out|tmp|bak|pid|(?:db|sqlite3?)(?:-wal|-shm|\*)?)$|(?:^|\/)(?:node_modules|dist|target|coverage|__pycache__|\.(?:git|next|cache|turbo|venv))(?:\/|$)/;
const IN_PLACE = /^-(?:[0-9Eaelnprsuwz]*i|-in-place)/;

const operands = (args: readonly string[]): string[] =>
  args.filter((arg) => arg !== "" && !arg.startsWith("-"));

/** Whether it rewrites a file, named or not. Copies, removals and captured output are often only tidying. */
export function isRewrite({ program, args }: SimpleCommand): boolean {
  const own = program === "find" ? args.slice(args.indexOf("-exec") + 1) : args;
  const inner = program === "find" ? own[0] : program;
  const isStreamEditor = inner === "sed" || inner === "gsed" || inner === "perl";
  return isStreamEditor ? own.some((arg) => IN_PLACE.test(arg)) : inner === "touch";
}

/** The files of `sed -i` and `perl -i`. The script follows a flag or, with none, is the first operand. */
function editedInPlace(args: readonly string[]): string[] {
  if (!args.some((arg) => IN_PLACE.test(arg))) return [];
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

type Changes = [how: FileEdit["how"], paths: readonly string[]][];

/** What a program's arguments tell it to change. */
function changesBy(program: string, args: readonly string[]): Changes {
  switch (program) {
    case "sed":
    case "gsed":
    case "perl":
      return [["edited", editedInPlace(args)]];
    case "touch":
      return [["edited", operands(args)]];
    case "tee":
      return [["written", operands(args)]];
    case "rm":
    case "git rm":
    case "unlink":
      return args.includes("--cached") ? [] : [["removed", operands(args)]];
    case "cp":
      return [["written", destinations(args)]];
    case "mv":
    case "git mv":
      return [
        ["moved", operands(args).slice(0, -1)],
        ["edited", destinations(args)],
      ];
    case "git restore":
    case "git checkout":
      return args.includes("--staged")
        ? []
        : [["restored", operands(args).filter((path) => path.includes("."))]];
    case "git":
      return changesBy(`git ${args[0]}`, args.slice(1));
    default:
      return [];
  }
}

/** What a command line changes, if it starts in `start`. */
export function shellEdits(commands: readonly SimpleCommand[], start: string): FileEdit[] {
  // One folder for each open subshell. After a `cd` that cannot be followed, it is a place outside any project.
  const folders = [start];
  const edits: FileEdit[] = [];
  commands.forEach(({ program, args, writes, depth }, at) => {
    while (folders.length > depth + 1) folders.pop();
    const folder = folders.at(-1) ?? start;
    const changes = changesBy(program, args);
    if (writes.length > 0) changes.unshift(["written", writes]);
    for (const [how, paths] of changes) {
      for (const path of paths) {
        if (edits.length < PATHS_KEPT && !UNRESOLVED.test(path) && !BY_PRODUCT.test(path))
          edits.push({ how, path: resolvePath(folder, path), at });
      }
    }
    if (program !== "cd" && program !== "pushd") return;
    const target = operands(args)[0] ?? "~";
    while (folders.length <= depth) folders.push(folder);
    folders[depth] = UNRESOLVED.test(target) || folder.length > 1000 ? "/?" : resolvePath(folder, target);
  });
  return edits;
}

const CHARACTERS_AT_EACH_END = 6000;
const NAMES_READ = 64;
const INTERPRETER = /^(?:python[\d.]*|node|bun|ruby)$/;
/** A call that writes a file. The one group that matches is its target: a quoted path or a variable. */
const WRITE =
  /\bopen\( ?([^\s,()]{1,200}), ?["'][wa]|\b(?:(?:write|append)File(?:Sync)?|File\.write)\( ?([^\s,()]{1,200}),|\bPath\(([^\s,()]{1,200})\)\.write_text\(|\b(\w{1,30})\.write_text\(/g;
const ASSIGNED_PATH = /\b(\w{1,30}) ?= ?(?:(?:pathlib\.)?Path\()?["']([\w@./[\]()-]{1,200})["']/g;
const RUNS_MORE = /\bexec(?:Sync)?\(|subprocess|spawnSync|os\.system/;
const PATCHED_FILE = /(?<=^\*\*\* (?:Add|Update|Delete) File: |^\+\+\+ b\/)\S{1,200}/gm;

function writtenByScript(script: string): string[] {
  const writes = [...script.matchAll(WRITE)].slice(0, NAMES_READ);
  const assignments = writes.length > 0 ? [...script.matchAll(ASSIGNED_PATH)].slice(0, NAMES_READ) : [];
  return writes.flatMap((write) => {
    const target = write.slice(1).find(Boolean) ?? "";
    if (/^["']/.test(target)) return [target.slice(1, -1)];
    // A target that cannot be worked out is kept as a shell variable would be: an edit, of no known file.
    return [assignments.findLast(({ 1: name, index }) => name === target && index < write.index)?.[2] ?? "$"];
  });
}

const isPatch = ({ program, args }: SimpleCommand): boolean =>
  (program === "apply_patch" || program === "patch" || (program === "git" && args[0] === "apply")) &&
  !args.some((arg) => arg === "--check" || arg === "--dry-run");
const isScript = ({ program, args }: SimpleCommand): boolean =>
  INTERPRETER.test(program) && /^(?:-[ce]?)?$/.test(args[0] ?? "");

/** The commands of `line`, where an inline script or patch that writes files has become a `touch` of them. */
export function withInlineEdits(commands: SimpleCommand[], line: string): SimpleCommand[] {
  // The whole line is searched, so the first stands for all.
  const inline = commands.find((command) => isPatch(command) || isScript(command));
  if (!inline) return commands;
  const text = keepBothEnds(line, 2 * CHARACTERS_AT_EACH_END, "\n");
  const args = isPatch(inline) ? (text.match(PATCHED_FILE) ?? []) : writtenByScript(text);
  if (args.length === 0) return commands;
  const runsMore = isScript(inline) && RUNS_MORE.test(line);
  return commands.toSpliced(commands.indexOf(inline), runsMore ? 0 : 1, {
    ...inline,
    program: "touch",
    args,
  });
}
