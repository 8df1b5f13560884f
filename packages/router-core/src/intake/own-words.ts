export interface Parts {
  /** The lines that the person wrote. */
  readonly own: string;
  /** Diffs, logs, code and block quotations. */
  readonly pasted: string;
}

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"));

const FENCE = /^(?:```|~~~|""")/;
const INLINE_FENCE = /```[^`\n]{0,2000}```/g;
const DIFF_LINE = anyOf(/^diff --git /, /^index [0-9a-f]{7}/, /^@@ /, /^--- (?:a\/|\/dev)/, /^\+/);
const LOG_LINE = anyOf(
  /^\[?\d{2,4}[-/:]\d\d[-/:]\d\d/,
  /^\[[\w:./ -]{1,40}\] \S/,
  /^(?:ERROR|WARN|WARNING|INFO|DEBUG|TRACE|FATAL|FAIL|FAILED|PASS|E {2,})\b/,
  /^(?:npm (?:ERR!|WARN|error|warn)|(?:error|warning|fatal|panic|note|hint)(?:\[\w{1,12}\]| TS\d+)?:)/,
  /^(?:Uncaught |Caused by: )?[\w.]{0,80}(?:Error|Exception|Warning):/,
  /^(?:at \S{1,200}(?: \(|:\d)|File "|Traceback \()/,
  /^\S{1,200}(?::\d+:(?:\d+:?)?|\(\d+,\d+\):) /,
  /^(?:Compiling|Downloading|Installing|Building|Resolving) \S{1,80} (?:v?\d|\()/,
  /^[$>✓✔✗✘×●⎿│├└╭╰|]/,
);
const CODE_LINE = anyOf(
  /^(?:\/\/|\/\*|\*\/|#!|#include|#define|# (?:TODO|FIXME|NOTE)\b|<\/?[a-zA-Z!][^<>]{0,200}>)/,
  /^(?:import .{1,200}["']|from \S{1,99} import |(?:export |async )*(?:const|let|var) \w{1,80} ?[=:])/,
  /^(?:export |async |pub )*(?:def|fn|func|function|class) \w{1,80} ?[(:{<]/,
  /^[\w.$]{1,80}(?:\(.{0,200}\);?$| [+-]?= )/,
  /^"[^"]{1,80}": /,
  /^[{}[\]()]{1,9}[,;]?$/,
  /(?:[{}]|[)\]"'];)$/,
);
const BULLET = /^(?:[-*•]|\d{1,3}[.)]) /;
const MATERIAL =
  "diff|patch|logs?|output|errors?|trace|traceback|snippet|code|text|e-?mail|message|paragraph|transcript|quote";
const INTRODUCTION = new RegExp(
  `\\b(?:(?:this|these|following|here(?:'s|’s| is| are) (?:the|my|a)) (?:\\w+ ){0,2}(?:${MATERIAL})|wrote|says|said|translate[^:]{0,30}|summari[sz]e[^:]{0,30}):(?: |$)`,
  "i",
);
/** Past this length a line is a paragraph, however it ends. */
const LONGEST_CODE_LINE = 200;

function looksPasted(line: string, indent: number, isAfterPaste: boolean): boolean {
  if (DIFF_LINE.test(line) || LOG_LINE.test(line)) return !line.startsWith("[Image");
  if (line.length <= LONGEST_CODE_LINE && CODE_LINE.test(line.replace(/^- */, ""))) return true;
  return isAfterPaste && indent > 0 && !BULLET.test(line);
}

/** Sorts a message line by line. A line in doubt counts as the person's own. */
export function separateOwnWords(text: string): Parts {
  const own: string[] = [];
  const pasted: string[] = [];
  const lines = text.replace(INLINE_FENCE, (code) => code.slice(2, -2)).split(/\r\n?|\n/);
  let isFenced = false;
  let isAfterPaste = false;
  let introducedLines: number | undefined;

  lines.forEach((raw, index) => {
    const line = raw.trim();
    if (line === "") {
      if (introducedLines) introducedLines = undefined;
      isAfterPaste = false;
    } else if (FENCE.test(line) || line.endsWith("```")) {
      if (!FENCE.test(line)) (isFenced ? pasted : own).push(line.slice(0, -3));
      isFenced = !isFenced;
      introducedLines = undefined;
    } else {
      // People often close a paste with their request and no blank line between.
      const isClosingRequest = index === lines.length - 1 && introducedLines !== 0;
      const isRemovedLine = line.startsWith("-") && lines[index + 1]?.startsWith("+") === true;
      isAfterPaste =
        isFenced ||
        isRemovedLine ||
        (introducedLines !== undefined && !isClosingRequest) ||
        looksPasted(line, raw.indexOf(line), isAfterPaste);
      if (isAfterPaste) {
        pasted.push(line);
        if (introducedLines !== undefined) introducedLines += 1;
        return;
      }
      const introduction = INTRODUCTION.exec(line);
      const end = introduction ? introduction.index + introduction[0].length : line.length;
      own.push(line.slice(0, end).trimEnd());
      if (end < line.length) pasted.push(line.slice(end));
      else if (introduction) introducedLines = 0;
    }
  });
  return { own: own.join("\n"), pasted: pasted.join("\n") };
}
