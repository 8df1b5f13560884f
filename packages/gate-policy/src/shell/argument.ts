import type { Part, Word } from "./syntax.ts";

/** What is known, before the shell has run, of the words that one word of a command becomes. */
export interface Argument {
  /** The whole word if it is exact, and otherwise what each resulting word starts with. */
  readonly text: string;
  readonly isExact: boolean;
  /** False if it may become several words, or none. */
  readonly isSingle: boolean;
}

const exact = (text: string): Argument => ({ text, isExact: true, isSingle: true });
export const one = (text: string): Argument => ({ text, isExact: false, isSingle: true });
export const many = (text: string): Argument => ({ text, isExact: false, isSingle: false });

// Stands for the start of a path that the shell supplies.
const ABSOLUTE = "~";
// `{}` and `@{1}` never expand. A range of letters can hold a backtick, so only lists and ranges of numbers are known.
const PLAIN_BRACES = /\{\w*\}/g;
const KNOWN_BRACES = /\{(?:[\w./*@-]*(?:,[\w./*@-]*)+|\d+\.\.\d+)\}/g;
// Text in bash, but code in zsh: a subscript, a flag on a variable, the path of a program.
const ZSH_EXPANSION = /\$\{?#?\w+\}?\[|\$[~=^+]|^=[^=]/;

function unquoted(text: string): Argument | undefined {
  const masked = text.replace(PLAIN_BRACES, (braces) => "_".repeat(braces.length));
  if (/[${]/.test(masked.replace(KNOWN_BRACES, ""))) return undefined;
  const open = masked.search(/[*?{[]/);
  return open < 0 ? exact(text) : many(text.slice(0, open));
}

function pieceOf(part: Part): Argument | undefined {
  if (part.kind === "text") return part.isQuoted ? exact(part.text) : unquoted(part.text);
  if (part.kind !== "variable" || part.modifier || !/^(?:[A-Za-z_]\w*|\?)$/.test(part.name)) return undefined;
  return one(part.name === "HOME" || part.name === "PWD" ? ABSOLUTE : "");
}

/** Undefined if expanding the word could itself run or assign something. */
export function readArgument({ raw, parts }: Word): Argument | undefined {
  if (raw === "[") return exact(raw);
  const pieces = parts.map(pieceOf);
  const live = raw.replace(/\\.|'[^']*'|("(?:[^"\\]|\\.)*")/gs, "$1 ");
  if (/^~[^/]/.test(raw) || ZSH_EXPANSION.test(live.replace(/\\./gs, ""))) return undefined;
  if (!pieces.every((piece) => piece !== undefined)) return undefined;
  // A variable outside quotes is split at its spaces, so any word at all may come of it.
  if (parts.some(({ kind, isQuoted }) => kind === "variable" && !isQuoted)) return many("");

  const all = raw.startsWith("~") ? [one(ABSOLUTE), ...pieces] : pieces;
  const open = all.findIndex(({ isExact }) => !isExact);
  const known = open < 0 ? all : all.slice(0, open + 1);
  return {
    text: known.map((piece) => piece.text).join(""),
    isExact: open < 0,
    isSingle: all.every(({ isSingle }) => isSingle),
  };
}

/** Whether a program could take it for an option. A lone `-` is standard input. */
export const mayBeOption = ({ text, isExact }: Argument): boolean =>
  isExact ? /^-./s.test(text) : text === "" || text.startsWith("-");

/** Whether it is known in full, and fits. */
export const matches = (argument: Argument | undefined, pattern: RegExp): boolean =>
  argument?.isExact === true && pattern.test(argument.text);
