// Which lines of a message were pasted, by their own look or by the company they keep.
import { anyOf } from "./patterns.ts";

const DIFF_OR_LOG_LINE = anyOf(
  /^(?:diff --git |index [0-9a-f]{7}|@@ |--- (?:a\/|\/dev)|\+(?!1\b))/,
  /^\[?\d{2,4}[-/:]\d\d[-/:]\d\d/,
  /^(?:ERROR|WARN|WARNING|INFO|DEBUG|TRACE|FATAL|FAIL|FAILED|PASS|E {2,})\b/,
  /^(?:npm (?:ERR!|WARN|error|warn)|(?:error|warning|fatal|panic)(?:\[\w{1,12}\]| TS\d+)?:)/,
  /^(?:Uncaught |Caused by: )?[\w.]{0,80}(?:Error|Exception|Warning):/,
  /^(?:at \S{1,200}(?: \(|:\d)|File "|Traceback \()/,
  /^(?:Compiling|Downloading|Installing|Building|Resolving) \S{1,80} (?:v?\d|\()/,
  /^[$>✓✔✗✘×●⏺⎿│┃║├└┌╭╰|]/,
);
/** A person may also start a one-line message like this: "[urgent] …", "note: …", "queue.ts:88: …". */
const LISTING_LINE = anyOf(
  /^\[[\w:./ -]{1,40}\] \S/,
  /^(?:note|hint): /,
  /^\S{1,200}(?::\d+:(?:\d+:?)?|\(\d+,\d+\):) /,
  /^(?=[a-f]{0,6}\d)[\da-f]{7,40} \S/,
);
const NESTED_SETTING = /^(?:- )?[a-z][\w.-]{0,40}: /;
const CODE_LINE = anyOf(
  /^(?:\/\/|\/\*|\*\/|#!|#include|#define|(?:#|--|;|%|\*) ?(?:TODO|FIXME|NOTE|HACK|XXX)\b|<!--|\{[#%]|\{\/\*|REM |<\/?[a-zA-Z!][^<>]{0,200}>)/,
  /^(?:import .{1,200}["']|from \S{1,99} import |(?:export |async )*(?:const|let|var) \w{1,80} ?[=:])/,
  /^(?:export |async |pub )*(?:def|fn|func|function|class) \w{1,80} ?[(:{<]/,
  /^[\w.$]{1,80}(?:\(.{0,200}\);?$| [+-]?= )/,
  /^[{[ ]{0,4}"[^"]{1,80}": ?/,
  /^[A-Z][A-Z\d_]{1,60}=\S/,
  /^(?:SELECT .{1,200} FROM|INSERT INTO|UPDATE \S{1,80} SET|CREATE TABLE) /,
  /^[{}[\]()]{1,9}[,;]?$/,
  /(?:[ )=([]\{|[ ;]\}|[)\]}"'];)$/,
);
const BULLET = /^(?:[-*•]|\d{1,3}[.)]) /;
/** Past this length a line is a paragraph, however it ends. */
const LONGEST_CODE_LINE = 200;

const COMMENT = /^(?:#|--|;{1,3}|%{1,2}) /;

/** `# …` is a heading in prose, and a comment where it touches code or data. */
export function isCommentBeside(line: string, isAfterPaste: boolean, next = "", isNextData = false): boolean {
  if (!COMMENT.test(line)) return false;
  const below = next.trim();
  return isAfterPaste || isNextData || COMMENT.test(below) || looksPasted(below, 0, false, false);
}

export function looksPasted(line: string, indent: number, isAfterPaste: boolean, isAlone: boolean): boolean {
  if (DIFF_OR_LOG_LINE.test(line)) return true;
  if (LISTING_LINE.test(line)) return !isAlone && !line.startsWith("[Image");
  if (indent > 0 && NESTED_SETTING.test(line)) return true;
  if (line.length <= LONGEST_CODE_LINE && CODE_LINE.test(line.replace(/^- */, ""))) return true;
  return isAfterPaste && indent > 0 && !BULLET.test(line);
}

const QUOTED_CELL = /"[^"]{0,300}"/g;
/** Unspaced scripts put no space after a comma either. */
const UNSPACED_SCRIPT = /[\u3040-\u9fff]/;
const HEADER = /^[\w#.-]{1,30}(?:(?:[,;][\w#.-]{1,30}){1,60}|(?:[,;] [\w#.-]{1,30}){2,60})$/;
const MAY_BE_ROW = /[\t|,;]| {2}/;
const COLUMN_GAP = /[^\s.!?:,] {2,200}\S/;

/** Rows of one table have the same shape; a sentence has none. */
function shapeOfRow(cells: string): string | undefined {
  if (/^(?:[-*•]|\d{1,3}[.)])\s/.test(cells)) return undefined;
  if (cells.includes("\t")) return "tabs";
  if (cells.includes("|")) return "bars";
  if (COLUMN_GAP.test(cells)) return "columns";
  if (UNSPACED_SCRIPT.test(cells)) return undefined;
  const delimiters = cells.match(/[,;](?! |\d{3}\b(?![,;]|$))/g)?.join("");
  return delimiters === ";" && cells.endsWith(";") ? undefined : delimiters;
}

function markTables(lines: readonly string[], isData: boolean[]): void {
  let shapeAbove: string | undefined;
  let columns = 0;
  lines.forEach((line, index) => {
    const cells = line.includes('"') ? line.replace(QUOTED_CELL, "q") : line;
    const shape = MAY_BE_ROW.test(cells) ? shapeOfRow(cells) : undefined;
    const isUnderHeader = columns > 0 && cells.split(/[,;]/).length === columns;
    if (isUnderHeader || (shape && shape === shapeAbove)) isData.fill(true, index - 1, index + 1);
    if (!isUnderHeader) columns = HEADER.test(line) ? line.split(/[,;]/).length : 0;
    shapeAbove = shape;
  });
}

const SETTING = /^(?:- )?([a-z_][\w.-]{0,40}|[A-Z][A-Z\d]{0,20}_[A-Z\d_]{1,40})(?::(?: |$)| ?= ?)/;
/** With these, people lay out a request. */
const LABEL =
  /^(?:notes?|goals?|tasks?|context|problem|issue|bug|question|todo|steps?|plan|also|then|first|next|finally|ps|btw|edit|update|important|expected|actual|constraints|rules|do|don'?t|never|avoid|forbidden)$/;
const BLOCK_SCALAR = /: [|>][+-]?$/;

function markSettings(raw: readonly string[], lines: readonly string[], isData: boolean[]): void {
  let start = 0;
  let keys = 0;
  let isConfiguration = false;
  lines.forEach((line, index) => {
    const key = SETTING.exec(line)?.[1];
    const isNested = keys > 0 && line !== "" && /^\s/.test(raw[index] ?? "");
    const isItem = keys > 0 && line.startsWith("- ") && /^- |:$/.test(lines[index - 1] ?? "");
    if (key === undefined && !isNested && !isItem) {
      keys = 0;
      isConfiguration = false;
      return;
    }
    if (keys === 0) start = index;
    keys += 1;
    isConfiguration ||= (key !== undefined && !LABEL.test(key)) || BLOCK_SCALAR.test(line);
    if (!isConfiguration || keys < 2) return;
    isData.fill(true, start, index + 1);
    start = index;
  });
}

const OPENER =
  /(?:^|\s)(<!--|\/\*(?=[\s*]|$)|<!\[CDATA\[|'''|^=begin|^\{-|^\(\*|^<#)|<<-?['"]?([A-Z]{2,20})['"]?(?: |$)|^<([a-zA-Z][\w:-]{0,40})(?:\s[^<>]{0,300})?>/;
const CLOSING_TAG = /<\/[\w:-]{1,41}>/g;
const CLOSERS: Readonly<Record<string, string>> = {
  "<!--": "-->",
  "/*": "*/",
  "<![CDATA[": "]]>",
  "'''": "'''",
  "=begin": "=end",
  "{-": "-}",
  "(*": "*)",
  "<#": "#>",
};
/** People and editors put a request in these. */
export const REQUEST_ELEMENT: RegExp =
  /^(?:task|instructions?|request|prompt|question|goal|objective|requirements|context|feedback|user[_-](?:query|message|input|request))$/i;

/** Comments, here-documents and elements that span lines. */
function markEnclosed(lines: readonly string[], isData: boolean[]): void {
  const lastClosed = new Map<string, number>();
  lines.forEach((line, index) => {
    if (line.includes("</"))
      for (const closer of line.match(CLOSING_TAG) ?? []) lastClosed.set(closer, index);
  });
  let closer: string | undefined;
  lines.forEach((line, index) => {
    if (closer !== undefined) {
      isData[index] = true;
      if (line.includes(closer)) closer = undefined;
      return;
    }
    const opener = /[<*'={]/.test(line) && OPENER.exec(line);
    if (!opener) return;
    const [whole, comment = "", word, element] = opener;
    const end = element ? `</${element}>` : (word ?? CLOSERS[comment] ?? "");
    if (line.includes(end, opener.index + whole.length)) return;
    if (element && (REQUEST_ELEMENT.test(element) || (lastClosed.get(end) ?? 0) <= index)) return;
    // A mark at the end of a sentence's line opens a block; within the sentence it is only mentioned.
    if (comment && opener.index > 0 && !line.endsWith(comment)) return;
    closer = end;
    isData[index] ||= opener.index === 0;
  });
}

/** For each line, whether it is part of a table, a configuration or a long comment, though alone it could be a sentence. */
export function findDataLines(raw: readonly string[]): boolean[] {
  const isData = raw.map(() => false);
  if (raw.length === 1) return isData;
  const lines = raw.map((line) => line.trim());
  markTables(lines, isData);
  markSettings(raw, lines, isData);
  markEnclosed(lines, isData);
  return isData;
}
