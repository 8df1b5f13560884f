import { parseShell } from "./parse.ts";
import { STAR, UNKNOWN } from "./pattern.ts";
import { isReadOnlyProgram } from "./programs.ts";
import type { Node, Part, Redirect, Word } from "./syntax.ts";

/** A longer command is not parsed. */
const MAX_LENGTH = 4000;
// Shells disagree on control characters, on odd spaces, and on a line that is joined within a word.
const UNCLEAR_TEXT = /[^\S \t\n]|[^\P{Cc}\t\n]|[^ \t]\\\n/u;
// `{name}>file` assigns a variable. In a POSIX shell `&>` ends a job, and the words after its target are a new one.
const UNCLEAR_REDIRECTION = /[\s;&|(]\{\w+\}[<>]|&>(?! *\/dev\/null *(?:$|[;|&)\n]))/;
// Text in bash, but code in zsh: a subscript, a flag on a variable, the path of a program. And another user's home.
const UNCLEAR_WORD = /\$\{?#?\w+\}?\[|\$[~=^+]|^=[^=]|^~[^/]/;
// A loop assigns its variable, and longer or upper-case names include `PATH` and zsh's `path`.
const LOOP_VARIABLE = /^(?:[a-z]{1,3}|file|name|repo|branch|commit|item)$/;
// A range of letters can hold a backtick, so only lists and ranges of numbers are known.
const EXPANDS = /[*?[]|\{(?:[\w./*@-]*(?:,[\w./*@-]*)+|\d+\.\.\d+)\}/g;

/** Undefined if expanding the part could itself run or assign something. */
function patternOfPart(part: Part): string | undefined {
  if (part.kind === "text") {
    if (part.isQuoted) return part.text;
    const pattern = part.text.replace(EXPANDS, STAR);
    // `{}` and `@{1}` never expand.
    return /\$|\{(?!\w*\})/.test(pattern) ? undefined : pattern;
  }
  if (part.kind !== "variable" || part.inner.length > 0 || !/^(?:[A-Za-z_]\w*|\?)$/.test(part.name))
    return undefined;
  // These two are absolute paths, and so no options.
  return /^(?:HOME|PWD)$/.test(part.name) ? `~${UNKNOWN}` : UNKNOWN;
}

function patternOf({ raw, parts }: Word): string | undefined {
  if (raw === "[") return raw;
  const pieces = parts.map(patternOfPart);
  const live = raw.replace(/\\.|'[^']*'|("(?:[^"\\]|\\.)*")/gs, "$1 ").replace(/\\./gs, "");
  if (UNCLEAR_WORD.test(live) || pieces.includes(undefined)) return undefined;
  // A variable outside quotes is split at its spaces, so any word at all may come of it.
  if (parts.some(({ kind, isQuoted }) => kind === "variable" && !isQuoted)) return STAR;
  return (raw.startsWith("~") ? `~${UNKNOWN}` : "") + pieces.join("");
}

function isHarmless({ operator, target }: Redirect): boolean {
  const file = patternOf(target);
  if (/^[12]?>&$/.test(operator)) return /^[12]$/.test(target.raw);
  // For these names bash opens a connection.
  if (/^0?(?:<|<<<)$/.test(operator)) return file !== undefined && !/^\/dev\/(?:tcp|udp)/.test(file);
  return /^(?:[12]?>>?|&>)$/.test(operator) && file === "/dev/null";
}

function isReadOnly({ kind, words, nodes, redirects }: Node): boolean {
  const args = words.map(patternOf);
  if (!args.every((word) => word !== undefined) || !redirects.every(isHarmless)) return false;
  if (kind === "call") return isReadOnlyProgram(args);
  if (kind === "background" || kind === "other") return false;
  return (kind !== "for" || LOOP_VARIABLE.test(args[0] ?? "")) && nodes.length > 0 && nodes.every(isReadOnly);
}

/**
 * Whether every part of a command is known to change nothing, in bash or in zsh with its default options. Never throws:
 * any doubt gives false. A name is taken to mean the usual program, and config is trusted: git runs the pager and the
 * filters that it names, so set `safe.bareRepository` to `explicit` to keep a clone from bringing its own.
 */
export function isReadOnlyCommand(command: string): boolean {
  if (command.length > MAX_LENGTH || UNCLEAR_TEXT.test(command) || UNCLEAR_REDIRECTION.test(command))
    return false;
  try {
    return isReadOnly(parseShell(command));
  } catch {
    return false;
  }
}
