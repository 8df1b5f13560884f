import { type Cursor, need, nested, type Part, peek, refuse, take, type Word } from "./syntax.ts";

/** Spaces, joined lines and a comment. */
export const GAP = /(?:[ \t]|\\\n)*(?:#[^\n]*)?/y;

const BARE = /[^ \t\n|&;()<>'"\\$`]+/y;
const IN_QUOTES = /[^"\\$`]+/y;
const IN_BRACES = /[^}'"\\$`]+/y;
const IN_PARENTHESES = /[^()'"\\$`]+/y;
const IN_HEREDOC = /[^\\$`]+/y;

const quoted = (text: string): Part => ({ kind: "text", text, isQuoted: true });
const opaque = (parts: readonly Part[]): Part => ({ kind: "opaque", parts, isQuoted: false });
const over = (cursor: Cursor, text: string): Cursor => ({ ...cursor, text, at: 0, heredocs: [] });

function readOutput(cursor: Cursor, isQuoted: boolean): Part {
  const script = cursor.readList(cursor);
  need(cursor, /\)/y);
  return { kind: "output", script, isQuoted };
}

function readBackticks(cursor: Cursor, isQuoted: boolean): Part {
  const body = need(cursor, /`(?:[^`\\]|\\.)*`/sy).slice(1, -1);
  return readOutput(over(cursor, `${body.replace(/\\([$`\\])/g, "$1")}\n)`), isQuoted);
}

/** From an opening parenthesis to its partner, as in arithmetic or an extended wildcard. */
function readParentheses(cursor: Cursor): Part {
  need(cursor, /\(/y);
  const parts = readParts(cursor, IN_PARENTHESES);
  while (!take(cursor, /\)/y))
    parts.push(
      nested(cursor, () => readParentheses(cursor)),
      ...readParts(cursor, IN_PARENTHESES),
    );
  return opaque(parts);
}

/** `$((a) | b)` starts like arithmetic and runs commands, so the two parentheses must also end together. */
export function readArithmetic(cursor: Cursor): Part {
  need(cursor, /\(/y);
  const part = readParentheses(cursor);
  need(cursor, /\)/y);
  return part;
}

function readDollar(cursor: Cursor, isQuoted: boolean): Part {
  cursor.at++;
  if (peek(cursor, /\(\(/y)) return readArithmetic(cursor);
  if (take(cursor, /\(/y)) return readOutput(cursor, isQuoted);
  if (take(cursor, /\{/y)) {
    const name = take(cursor, /\w+|[@*?$]/y) ?? "";
    const modifier = wordOf(cursor, () => readParts(cursor, IN_BRACES));
    need(cursor, /\}/y);
    return { kind: "variable", name, isQuoted, ...(modifier.raw && { modifier }) };
  }
  const name = take(cursor, /[A-Za-z_]\w*|[\d@*#?$!-]/y);
  if (name) return { kind: "variable", name, isQuoted };
  if (peek(cursor, /\[|\\\n/y)) refuse();
  const escaped = isQuoted ? undefined : take(cursor, /'(?:[^'\\]|\\.)*'/sy);
  return escaped ? opaque([]) : { kind: "text", text: "$", isQuoted };
}

/** Reads up to the first character that neither `plain` nor a quote or an expansion accounts for. */
function readParts(cursor: Cursor, plain: RegExp): Part[] {
  const isQuoted = plain === IN_QUOTES || plain === IN_HEREDOC;
  const parts: Part[] = [];
  for (;;) {
    const text = take(cursor, plain);
    if (text) parts.push({ kind: "text", text, isQuoted });
    const next = cursor.text[cursor.at];
    if (next === "$") parts.push(nested(cursor, () => readDollar(cursor, isQuoted)));
    else if (next === "`") parts.push(readBackticks(cursor, isQuoted));
    else if (next === "\\") {
      const pair = need(cursor, /\\./sy);
      if (pair !== "\\\n") parts.push(quoted(isQuoted && !/^\\[$`"\\]/.test(pair) ? pair : pair.slice(1)));
    } else if (next === "'") parts.push(quoted(need(cursor, /'[^']*'/y).slice(1, -1)));
    else if (next === '"' && !isQuoted) {
      cursor.at++;
      parts.push(quoted(""), ...readParts(cursor, IN_QUOTES));
      need(cursor, /"/y);
    } else return parts;
  }
}

function wordOf(cursor: Cursor, read: (start: number) => Part[]): Word {
  const start = cursor.at;
  const parts = read(start);
  return { raw: cursor.text.slice(start, cursor.at), parts };
}

function readArray(cursor: Cursor): Part {
  const words: Word[] = [];
  cursor.at++;
  for (take(cursor, GAP); !take(cursor, /\)/y); take(cursor, GAP))
    if (!take(cursor, /\n/y)) words.push(readWord(cursor) ?? refuse());
  return { kind: "array", words, isQuoted: false };
}

/** Undefined at an operator or at the end. */
export function readWord(cursor: Cursor): Word | undefined {
  const word = wordOf(cursor, (start) => {
    if (take(cursor, /[<>]\(/y)) return [opaque([readOutput(cursor, false)])];
    const parts = readParts(cursor, BARE);
    while (cursor.text[cursor.at] === "(") {
      const before = cursor.text.slice(start, cursor.at);
      if (/^\w+\+?=$/.test(before)) return [...parts, nested(cursor, () => readArray(cursor))];
      if (!/[?*+@!]$/.test(before)) break;
      // The sign belongs to the wildcard, as in `!(keep)`.
      const sign = parts.pop();
      if (sign?.kind !== "text") refuse();
      parts.push(
        { ...sign, text: sign.text.slice(0, -1) },
        readParentheses(cursor),
        ...readParts(cursor, BARE),
      );
    }
    return parts;
  });
  return word.raw ? word : undefined;
}

/** Call just after a line break: reads the bodies of the here-documents that the line opened. */
export function readHeredocs(cursor: Cursor): void {
  for (const redirect of cursor.heredocs.splice(0)) {
    const { raw: opening } = redirect.target;
    const closing = opening.replace(/['"\\]/g, "");
    const lines: string[] = [];
    while (cursor.at < cursor.text.length) {
      const line = need(cursor, /[^\n]*\n?/y);
      const bare = redirect.operator.endsWith("-") ? line.replace(/^\t+/, "") : line;
      if (bare === `${closing}\n` || bare === closing) break;
      lines.push(bare);
    }
    const raw = lines.join("");
    const parts = closing === opening ? readParts(over(cursor, raw), IN_HEREDOC) : [quoted(raw)];
    redirect.target = { raw, parts };
  }
}
