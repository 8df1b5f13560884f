import { type Argument, matches, readArgument } from "./argument.ts";
import { parseShell } from "./parse.ts";
import { isReadOnlyProgram } from "./programs.ts";
import type { Node, Redirect } from "./syntax.ts";

/** A longer command is not parsed. */
const MAX_LENGTH = 4000;
// Shells disagree on control characters, on odd spaces, and on a line that is joined within a word.
const UNCLEAR_TEXT = /[^\S \t\n]|[^\P{Cc}\t\n]|[^ \t]\\\n/u;
// A loop assigns its variable, and longer or upper-case names include `PATH` and zsh's `path`.
const LOOP_VARIABLE = /^(?:[a-z]{1,3}|file|name|repo|branch|commit|item)$/;

function isHarmless({ operator, target }: Redirect): boolean {
  const file = readArgument(target);
  if (/^[12]?>&$/.test(operator)) return /^[12]$/.test(target.raw);
  // For these names bash opens a connection.
  if (/^0?(?:<|<<<)$/.test(operator)) return file !== undefined && !/^\/dev\/(?:tcp|udp)/.test(file.text);
  return /^(?:[12]?>>?|&>)$/.test(operator) && matches(file, /^\/dev\/null$/);
}

function isReadOnlyCall({ words, redirects }: Node): boolean {
  // In a POSIX shell `&>` ends a background job, and the words after its target are a new command.
  if (redirects.some(({ operator, place }) => operator === "&>" && place < words.length)) return false;
  // `{name}>file` assigns a variable.
  if (redirects.some(({ place }) => /^\{\w+\}$/.test(words[place - 1]?.raw ?? ""))) return false;
  const args = words.map(readArgument);
  return args.every((word): word is Argument => word !== undefined) && isReadOnlyProgram(args);
}

function isReadOnly(node: Node): boolean {
  if (node.kind === "background" || node.kind === "other" || !node.redirects.every(isHarmless)) return false;
  if (node.kind === "call") return isReadOnlyCall(node);
  if (node.kind === "for" && !LOOP_VARIABLE.test(node.words[0]?.raw ?? "")) return false;
  return node.nodes.length > 0 && node.words.every(readArgument) && node.nodes.every(isReadOnly);
}

/**
 * Whether every part of a command is known to change nothing, in bash or in zsh with its default options. Never throws:
 * any doubt gives false. A name is taken to mean the usual program, and config is trusted: git runs the pager and the
 * filters that it names, so set `safe.bareRepository` to `explicit` to keep a clone from bringing its own.
 */
export function isReadOnlyCommand(command: string): boolean {
  const script = command.length <= MAX_LENGTH && !UNCLEAR_TEXT.test(command) && parseShell(command);
  return script ? isReadOnly(script) : false;
}
