import { type SimpleCommand, splitShell } from "./split-shell.ts";

const CHARACTERS_AT_EACH_END = 6000;
const NAMES_READ = 64;
const SHELLS_READ = 2;
const SHELL = /^(?:ba|da|z)?sh$/;
const INTERPRETER = /^(?:python[\d.]*|node|bun|ruby)$/;
/** A call that writes a file. The one group that matches is its target: a quoted path or a variable. */
const WRITE =
  /\bopen\( ?([^\s,()]{1,200}), ?["'][wa]|\b(?:(?:write|append)File(?:Sync)?|File\.write)\( ?([^\s,()]{1,200}),|\bPath\(([^\s,()]{1,200})\)\.write_text\(|\b(\w{1,30})\.write_text\(/g;
const ASSIGNED_PATH = /\b(\w{1,30}) ?= ?(?:(?:pathlib\.)?Path\()?["']([\w@./[\]()-]{1,200})["']/g;
const RUNS_MORE = /\bexec(?:Sync)?\(|subprocess|spawnSync|os\.system/;
const PATCHED_FILE = /^(?:\*\*\* (?:Add|Update|Delete) File: |\+\+\+ b\/)(\S{1,200})/gm;

const firstMatches = (text: string, pattern: RegExp): RegExpExecArray[] => {
  const matches: RegExpExecArray[] = [];
  for (const match of text.matchAll(pattern)) if (matches.push(match) === NAMES_READ) break;
  return matches;
};

function writtenByScript(script: string): string[] {
  const writes = firstMatches(script, WRITE);
  const assignments = writes.length > 0 ? firstMatches(script, ASSIGNED_PATH) : [];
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

function writtenInline(command: SimpleCommand, line: string): string[] {
  const text =
    line.length > 2 * CHARACTERS_AT_EACH_END
      ? `${line.slice(0, CHARACTERS_AT_EACH_END)}\n${line.slice(-CHARACTERS_AT_EACH_END)}`
      : line;
  return isPatch(command)
    ? firstMatches(text, PATCHED_FILE).map(([, path = ""]) => path)
    : writtenByScript(text);
}

const WRAPPERS_READ = 3;
/** The words that run another program on this machine, with their own flags. */
const WRAPPER = new RegExp(
  `^(?:${[
    "rtk(?: -\\S+)*(?: (?:proxy|err|summary|test))?",
    "(?:mise|asdf|dotenvx?(?:-cli)?|doppler|op|infisical|devenv|devbox|flox|aws-vault)(?: \\S+){0,8}? --",
    "nix (?:develop|shell)(?: \\S+){0,8}? (?:-c|--command)",
    "direnv exec \\S+",
    "(?:uv|poetry|pipenv|pdm) run(?: --(?:with|project|python|extra|group|directory) \\S+| -\\S+)*",
    "(?:npx|bunx|uvx|bundle exec|(?:pnpm|yarn) exec|stdbuf|caffeinate|unbuffer|chronic|xvfb-run|cross-env)(?: -\\S+)*",
  ].join("|")})(?: \\w+=\\S*)* (?=[^-\\s])`,
);
/** Spares most commands that longer pattern. */
const MAY_WRAP = /^(?:rtk|mise|asdf|d[eio]|op|inf|flox|aws-|nix|u[vn]|p[dino]|npx|bun|yarn|std|c[ahr]|xvfb)/;
/** rtk's own names for `cat`. */
const RTK_READ = /^(?:read|smart|json|log|deps)$/;

function unwrapOnce(command: SimpleCommand): SimpleCommand {
  if (!MAY_WRAP.test(command.program)) return command;
  const words = [command.program, ...command.args.slice(0, 16)].map((word) =>
    word.length > 100 || !/^\S+$/.test(word) ? `${word.slice(0, 1).trim()}_` : word,
  );
  const taken = WRAPPER.exec(words.join(" "))?.[0].split(" ").length;
  if (!taken) return command;
  const [path = "", ...args] = command.args.slice(taken - 2);
  const program =
    command.program === "rtk" && RTK_READ.test(path) ? "cat" : path.slice(path.lastIndexOf("/") + 1);
  return { ...command, program, args };
}

/** What a wrapper such as `rtk`, `uv run` or `doppler run --` runs. A wrapped `grep` is still a look-up. */
function unwrap(command: SimpleCommand, left = WRAPPERS_READ): SimpleCommand {
  const inner = left > 0 ? unwrapOnce(command) : command;
  return inner === command ? command : unwrap(inner, left - 1);
}

const isShell = ({ program, args }: SimpleCommand): boolean =>
  SHELL.test(program) && /^-\w?c$/.test(args[0] ?? "");

function withoutInnerShells(commands: SimpleCommand[]): SimpleCommand[] {
  const shells = commands.filter(isShell).slice(0, SHELLS_READ);
  if (shells.length === 0) return commands;
  return commands.flatMap((command) =>
    shells.includes(command)
      ? splitShell(command.args[1] ?? "").map((inner) => ({
          ...unwrap(inner),
          depth: command.depth + inner.depth + 1,
        }))
      : [command],
  );
}

/**
 * The commands of a line, with what it holds inline spelt out: a wrapper or `sh -c` becomes what it runs, and a script or a patch
 * that writes files becomes a `touch` of them.
 */
export function commandsOf(line: string): SimpleCommand[] {
  const commands = withoutInnerShells(splitShell(line).map((command) => unwrap(command)));
  // The whole line is searched, so the first stands for all.
  const inline = commands.find((command) => isPatch(command) || isScript(command));
  const paths = inline ? writtenInline(inline, line) : [];
  if (paths.length === 0) return commands;
  const also = inline && isScript(inline) && RUNS_MORE.test(line) ? [inline] : [];
  return commands.flatMap((each) =>
    each === inline ? [{ ...each, program: "touch", args: paths }, ...also] : each,
  );
}
