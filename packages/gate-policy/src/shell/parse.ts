// A parser of our own: a host may scan all of a plugin's code at each start, and a complete parser is 160 kB.
import { GAP, readArithmetic, readHeredocs, readWord } from "./read-word.ts";
import {
  type Cursor,
  type Node,
  need,
  nested,
  peek,
  type Redirect,
  refuse,
  take,
  type Word,
} from "./syntax.ts";

const keyword = (words: string): RegExp => new RegExp(`(?:${words})(?![^ \\t\\n;&|()<>])`, "y");
const OPENING = keyword("if|while|until|for|case|function|\\{|\\[\\[");
const CLOSING = keyword("then|elif|else|fi|do|done|esac|\\}");
const UNKNOWN = keyword("select|coproc|in|\\]\\]");
const IN = keyword("in");
const REDIRECTION = /(?:\d*(?:<<<|<<-?|<[>&]|>[>|&]|[<>](?!\())|&>>?)/y;
const FUNCTION_NAME = /[\w:.-]+[ \t]*\([ \t]*\)/y;

const node = (kind: Node["kind"], nodes: readonly Node[], words: readonly Word[] = []): Node => ({
  kind,
  nodes,
  words,
  redirects: [],
});

function skipLines(cursor: Cursor): void {
  for (take(cursor, GAP); take(cursor, /\n/y); take(cursor, GAP)) readHeredocs(cursor);
}

function nextWord(cursor: Cursor): Word | undefined {
  take(cursor, GAP);
  return readWord(cursor);
}

function readRedirect(cursor: Cursor, place: number): Redirect | undefined {
  take(cursor, GAP);
  const operator = take(cursor, REDIRECTION);
  if (!operator) return undefined;
  const redirect = { operator, target: nextWord(cursor) ?? refuse(), place };
  if (/^\d*<<-?$/.test(operator)) cursor.heredocs.push(redirect);
  return redirect;
}

function readCall(cursor: Cursor): Node {
  const words: Word[] = [];
  const call = node("call", [], words);
  for (;;) {
    const redirect = readRedirect(cursor, words.length);
    const word = redirect ? undefined : readWord(cursor);
    if (redirect) call.redirects.push(redirect);
    else if (word) words.push(word);
    else return words.length + call.redirects.length > 0 ? call : refuse();
  }
}

/** A list that must end in one of these keywords, and the one that it ends in. */
function readUpTo(cursor: Cursor, ...closings: string[]): [Node, string] {
  const list = readList(cursor);
  const closing = need(cursor, CLOSING);
  return list.nodes.length > 0 && closings.includes(closing) ? [list, closing] : refuse();
}

function readIf(cursor: Cursor): Node[] {
  const [test] = readUpTo(cursor, "then");
  const [body, closing] = readUpTo(cursor, "elif", "else", "fi");
  if (closing === "elif") return [test, body, ...nested(cursor, () => readIf(cursor))];
  return closing === "else" ? [test, body, readUpTo(cursor, "fi")[0]] : [test, body];
}

const arithmetic = (cursor: Cursor): Word => ({ raw: "", parts: [readArithmetic(cursor)] });

function readFor(cursor: Cursor): Node {
  take(cursor, GAP);
  const words = [peek(cursor, /\(/y) ? arithmetic(cursor) : (readWord(cursor) ?? refuse())];
  skipLines(cursor);
  const hasList = take(cursor, IN);
  for (let word = hasList && nextWord(cursor); word; word = nextWord(cursor)) words.push(word);
  take(cursor, /;/y);
  skipLines(cursor);
  if (need(cursor, CLOSING) !== "do") refuse();
  return node(hasList ? "for" : "other", [readUpTo(cursor, "done")[0]], words);
}

function readCase(cursor: Cursor): Node {
  const words = [nextWord(cursor) ?? refuse()];
  const bodies: Node[] = [];
  skipLines(cursor);
  need(cursor, IN);
  for (skipLines(cursor); peek(cursor, CLOSING) !== "esac"; skipLines(cursor)) {
    take(cursor, /\(/y);
    do words.push(nextWord(cursor) ?? refuse());
    while (take(cursor, /[ \t]*\|/y));
    need(cursor, /[ \t]*\)/y);
    bodies.push(readList(cursor));
    take(cursor, /;;&?|;&/y);
  }
  take(cursor, CLOSING);
  return node("other", bodies, words);
}

/** Within `[[ ]]`, operators only compare. */
function readTest(cursor: Cursor): Node {
  const words: Word[] = [];
  while (words.at(-1)?.raw !== "]]") {
    take(cursor, /(?:[ \t\n|&()]|[<>](?!\()|\\\n)*/y);
    words.push(readWord(cursor) ?? refuse());
  }
  return node("other", [], words);
}

function readCompound(cursor: Cursor): Node | undefined {
  if (peek(cursor, /\(\(/y)) return node("other", [], [arithmetic(cursor)]);
  if (take(cursor, /\(/y)) {
    const body = readList(cursor);
    need(cursor, /\)/y);
    return node("subshell", [body]);
  }
  const opening = take(cursor, OPENING);
  if (opening === "if") return node("branch", readIf(cursor));
  if (opening === "for") return readFor(cursor);
  if (opening === "case") return readCase(cursor);
  if (opening === "[[") return readTest(cursor);
  if (opening === "{") return readUpTo(cursor, "}")[0];
  if (opening === "while" || opening === "until")
    return node("branch", [readUpTo(cursor, "do")[0], readUpTo(cursor, "done")[0]]);
  if (opening) need(cursor, /[ \t]+[\w:.-]+(?:[ \t]*\(\))?/y);
  else if (!take(cursor, FUNCTION_NAME)) return undefined;
  skipLines(cursor);
  return node("other", [nested(cursor, () => readCompound(cursor)) ?? refuse()]);
}

function readCommand(cursor: Cursor): Node {
  if (peek(cursor, CLOSING) || peek(cursor, UNKNOWN)) refuse();
  const compound = readCompound(cursor);
  if (!compound) return readCall(cursor);
  for (let next = readRedirect(cursor, 0); next; next = readRedirect(cursor, 0))
    compound.redirects.push(next);
  return compound;
}

/** Reads items for as long as `joint` stands between them, and gives the joints too. */
function readJoined(cursor: Cursor, joint: RegExp, read: (cursor: Cursor) => Node): [Node[], string[]] {
  const nodes = [read(cursor)];
  const joints: string[] = [];
  for (let found = take(cursor, joint); found; found = take(cursor, joint)) {
    skipLines(cursor);
    joints.push(found);
    nodes.push(read(cursor));
  }
  return [nodes, joints];
}

function readPipe(cursor: Cursor): Node {
  const prefix = take(cursor, /![ \t]+|time[ \t]+(?=[({]|(?:for|while) )/y);
  const [nodes] = readJoined(cursor, /\|(?!\|)&?/y, readCommand);
  const pipe = nodes.length > 1 ? node("pipe", nodes) : (nodes[0] as Node);
  // What follows a negated command runs if it failed.
  return prefix?.startsWith("!") ? node("or", [pipe]) : pipe;
}

function readChain(cursor: Cursor): Node {
  const [nodes, joints] = readJoined(cursor, /&&|\|\|/y, readPipe);
  return nodes.length > 1 ? node(joints.includes("||") ? "or" : "and", nodes) : (nodes[0] as Node);
}

function readList(cursor: Cursor): Node {
  const isOver = (): boolean => peek(cursor, /$|\)|;[;&]/y) !== undefined || !!peek(cursor, CLOSING);
  return nested(cursor, () => {
    const nodes: Node[] = [];
    for (skipLines(cursor); !isOver(); skipLines(cursor)) {
      const chain = readChain(cursor);
      const end = isOver() ? "" : need(cursor, /[;&]|(?=\n)/y);
      nodes.push(end === "&" ? node("background", [chain]) : chain);
    }
    return node("sequence", nodes);
  });
}

/** Reads a bash command. Undefined for any syntax that it does not know, which a caller must take for the worst. */
export function parseShell(text: string): Node | undefined {
  const cursor: Cursor = { text, at: 0, depth: 0, heredocs: [], readList };
  try {
    const script = readList(cursor);
    return cursor.at === text.length ? script : undefined;
  } catch {
    return undefined;
  }
}
