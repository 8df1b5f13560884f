// A parser of our own: a host may scan all of a plugin's code at each start, and a complete parser is 160 kB.
// It finds every command and does not check the grammar: of a text that breaks it, a shell runs less, never more.
import type { Node, Part, Redirect, Word } from "./syntax.ts";

/** Spaces, joined lines and a comment. */
const GAP = /(?:[ \t]|\\\n)*(?:#[^\n]*)?/y;
/** What only stands between commands. */
const SEPARATOR = /\n|;(?![;&])|(?:then|elif|else|do)(?![^\s;(])/y;
const KEYWORD = /(?:if|while|until|for|case|\{|\[\[|select|coproc|in|fi|done|esac|\})(?![^\s;&|()<>])/y;
const FUNCTION = /function[ \t]+[\w:.-]+(?:[ \t]*\(\))?|[\w:.-]+[ \t]*\([ \t]*\)/y;
const REDIRECTION = /\d*(?:<<<|<<-?|<[>&]|>[>|&]|[<>](?!\())|&>>?/y;

// Plain text, by where it stands. The sign of an extended wildcard, as in `!(keep)`, is none.
const BARE = /(?:[^ \t\n|&;()<>'"\\$`?*+@!]|[?*+@!](?!\())+/y;
const IN_QUOTES = /[^"\\$`]+/y;
const IN_BRACES = /[^}'"\\$`]+/y;
const IN_PARENTHESES = /[^()'"\\$`]+/y;
const IN_HEREDOC = /[^\\$`]+/y;

const quoted = (text: string): Part => ({ kind: "text", text, isQuoted: true });
const unknown = (inner: Part[]): Part => ({ kind: "variable", name: "", inner, isQuoted: false });
const node = (kind: Node["kind"], nodes: Node[], words: Word[] = [], redirects: Redirect[] = []): Node => ({
  kind,
  nodes,
  words,
  redirects,
});

function refuse(): never {
  throw new SyntaxError("This shell syntax is not known.");
}

function readerOf(source: string): { readList(end: RegExp): Node; readParts(plain: RegExp): Part[] } {
  let at = 0;
  /** Those whose bodies start after the next line break. */
  const heredocs: Redirect[] = [];

  function take(sticky: RegExp): string | undefined {
    sticky.lastIndex = at;
    const found = sticky.exec(source)?.[0];
    at += found?.length ?? 0;
    return found;
  }
  const need = (sticky: RegExp): string => take(sticky) ?? refuse();

  /** The rest of arithmetic or of an extended wildcard. `$((a) | b)` runs commands, and does not end in `))`. */
  function readUnknown(end: RegExp): Part {
    const inner = readParts(IN_PARENTHESES);
    need(end);
    return unknown(inner);
  }

  function readDollar(isQuoted: boolean): Part {
    if (take(/\(\(/y)) return readUnknown(/\)\)/y);
    if (take(/\(/y)) return { kind: "output", script: readList(/\)/y), isQuoted };
    if (take(/\{/y)) {
      // A default or a whole array gives the value itself, if there is one.
      const name = take(/(?:\w+|[@*?$])(?=\}|:?[-?=]|\[[@*]\]\})/y) ?? "";
      const inner = readParts(IN_BRACES);
      need(/\}/y);
      return { kind: "variable", name, inner, isQuoted };
    }
    const name = take(/[A-Za-z_]\w*|[\d@*#?$!-]/y);
    if (name) return { kind: "variable", name, inner: [], isQuoted };
    if (take(/\[|\\\n/y)) refuse();
    return !isQuoted && take(/'(?:[^'\\]|\\.)*'/sy) ? unknown([]) : { kind: "text", text: "$", isQuoted };
  }

  /** Reads up to the first character that neither `plain` nor a quote or an expansion accounts for. */
  function readParts(plain: RegExp): Part[] {
    const isQuoted = plain === IN_QUOTES || plain === IN_HEREDOC;
    const parts: Part[] = [];
    for (;;) {
      const text = take(plain);
      const next = source[at];
      if (text) parts.push({ kind: "text", text, isQuoted });
      else if (take(/\$/y)) parts.push(readDollar(isQuoted));
      else if (next === "'") parts.push(quoted(need(/'[^']*'/y).slice(1, -1)));
      else if (next === "`") {
        const body = need(/`(?:[^`\\]|\\.)*`/sy).slice(1, -1);
        parts.push({ kind: "output", script: parseShell(body.replace(/\\([$`\\])/g, "$1")), isQuoted });
      } else if (next === "\\") {
        const pair = need(/\\./sy);
        if (pair !== "\\\n") parts.push(quoted(isQuoted && !/[$`"\\]$/.test(pair) ? pair : pair.slice(1)));
      } else if (!isQuoted && take(/"/y)) {
        parts.push(quoted(""), ...readParts(IN_QUOTES));
        need(/"/y);
      } else if (take(plain === IN_PARENTHESES ? /\(/y : /[?*+@!]\(/y)) parts.push(readUnknown(/\)/y));
      else return parts;
    }
  }

  /** Undefined at an operator or at the end. */
  function readWord(): Word | undefined {
    take(GAP);
    const start = at;
    const parts = take(/[<>]\(/y)
      ? [unknown([{ kind: "output", script: readList(/\)/y), isQuoted: false }])]
      : readParts(BARE);
    if (take(/(?<==)\(/y)) {
      const words: Word[] = [];
      while (!take(/\s*\)/y)) {
        take(/\s*/y);
        if (!take(/#.*/y)) words.push(readWord() ?? refuse());
      }
      parts.push({ kind: "array", words, isQuoted: false });
    }
    return at > start ? { raw: source.slice(start, at), parts } : undefined;
  }

  function readHeredoc(redirect: Redirect): void {
    const opening = redirect.target.raw;
    const closing = opening.replace(/['"\\]/g, "");
    let raw = "";
    while (at < source.length) {
      if (redirect.operator.endsWith("-")) take(/\t*/y);
      const line = need(/[^\n]*/y);
      take(/\n/y);
      if (line === closing) break;
      raw += `${line}\n`;
    }
    const parts = closing === opening ? readerOf(raw).readParts(IN_HEREDOC) : [quoted(raw)];
    redirect.target = { raw, parts };
  }

  function skipSeparators(): void {
    for (take(GAP); take(SEPARATOR); take(GAP))
      if (source[at - 1] === "\n") heredocs.splice(0).forEach(readHeredoc);
  }

  function readRedirects(redirects: Redirect[]): void {
    take(GAP);
    const operator = take(REDIRECTION);
    if (!operator) return;
    const redirect = { operator, target: readWord() ?? refuse() };
    redirects.push(redirect);
    if (/^\d*<<-?$/.test(operator)) heredocs.push(redirect);
    readRedirects(redirects);
  }

  function readCall(): Node {
    const words: Word[] = [];
    const redirects: Redirect[] = [];
    readRedirects(redirects);
    for (let word = readWord(); word; word = readWord()) {
      words.push(word);
      readRedirects(redirects);
    }
    // In zsh, a parenthesis after a word belongs to a wildcard, and can run code.
    if (words.length + redirects.length === 0 || take(/\(/y)) refuse();
    return node("call", [], words, redirects);
  }

  function readCase(): Node {
    const words = [readWord() ?? refuse()];
    const bodies: Node[] = [];
    need(/\s+in\b/y);
    for (skipSeparators(); !take(/esac\b/y); skipSeparators()) {
      take(/\(/y);
      do words.push(readWord() ?? refuse());
      while (take(/[ \t]*\|/y));
      need(/[ \t]*\)/y);
      bodies.push(readList(/;;&?|;&|(?=esac\b)/y));
    }
    return node("other", bodies, words);
  }

  /** Within `[[ ]]`, operators only compare. */
  function readTest(): Node {
    const words: Word[] = [];
    while (words.at(-1)?.raw !== "]]") {
      take(/(?:[\s|&()]|[<>](?!\()|\\\n)*/y);
      words.push(readWord() ?? refuse());
    }
    return node("other", [], words);
  }

  function readCommand(): Node {
    skipSeparators();
    if (take(/\(\(/y)) return node("other", [], [{ raw: "", parts: [readUnknown(/\)\)/y)] }]);
    if (take(/\(/y)) return node("subshell", [readList(/\)/y)]);
    if (take(FUNCTION)) return node("other", [readCommand()]);
    const keyword = take(KEYWORD);
    if (!keyword) return readCall();
    if (keyword === "{") return readList(/\}/y);
    if (keyword === "[[") return readTest();
    if (keyword === "case") return readCase();
    const readBody = (): Node[] => [readList(/(?:fi|done)(?![^\s;&|()<>])/y)];
    if (/^(?:if|while|until)$/.test(keyword)) return node("branch", readBody());
    const words = keyword === "for" ? [...readCommand().words] : refuse();
    if (words[1]?.raw === "in") return node("for", readBody(), words);
    return words.length === 1 ? node("other", readBody(), words) : refuse();
  }

  function readPipe(): Node {
    skipSeparators();
    // What follows a negated command runs if it failed.
    if (take(/![ \t]/y)) return node("or", [readPipe()]);
    take(/time[ \t]+(?=[({]|(?:for|while) )/y);
    const nodes: Node[] = [];
    do {
      const command = readCommand();
      readRedirects(command.redirects);
      nodes.push(command);
    } while (take(/\|(?!\|)&?/y));
    return nodes.length > 1 ? node("pipe", nodes) : (nodes[0] as Node);
  }

  function readList(end: RegExp): Node {
    const nodes: Node[] = [];
    for (skipSeparators(); take(end) === undefined; skipSeparators()) {
      const pipes = [readPipe()];
      let kind: Node["kind"] = "and";
      for (let joint = take(/&&|\|\|/y); joint; joint = take(/&&|\|\|/y)) {
        if (joint === "||") kind = "or";
        pipes.push(readPipe());
      }
      const chain = pipes.length > 1 ? node(kind, pipes) : (pipes[0] as Node);
      nodes.push(take(/&/y) ? node("background", [chain]) : chain);
    }
    return node("sequence", nodes);
  }

  return { readList, readParts };
}

/** Reads a bash command. Throws for syntax that it does not know, which a caller must take for the worst. */
export const parseShell = (source: string): Node => readerOf(source).readList(/$/y);
