export interface Parts {
  /** The lines that the person wrote. */
  readonly own: string;
  /** Diffs, logs, code and block quotations. */
  readonly pasted: string;
}

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"));

const FENCE = /^(?:```|~~~|""")/;
const INLINE_FENCE = /```[^`\n]{0,2000}```/g;
const DIFF_LINE = anyOf(/^diff --git /, /^index [0-9a-f]{7}/, /^@@ /, /^--- (?:a\/|\/dev)/, /^\+(?!1\b)/);
const LOG_LINE = anyOf(
  /^\[?\d{2,4}[-/:]\d\d[-/:]\d\d/,
  /^(?:ERROR|WARN|WARNING|INFO|DEBUG|TRACE|FATAL|FAIL|FAILED|PASS|E {2,})\b/,
  /^(?:npm (?:ERR!|WARN|error|warn)|(?:error|warning|fatal|panic)(?:\[\w{1,12}\]| TS\d+)?:)/,
  /^(?:Uncaught |Caused by: )?[\w.]{0,80}(?:Error|Exception|Warning):/,
  /^(?:at \S{1,200}(?: \(|:\d)|File "|Traceback \()/,
  /^(?:Compiling|Downloading|Installing|Building|Resolving) \S{1,80} (?:v?\d|\()/,
  /^[$>✓✔✗✘×●⎿│├└╭╰|]/,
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
  /^(?:\/\/|\/\*|\*\/|#!|#include|#define|# (?:TODO|FIXME|NOTE)\b|<\/?[a-zA-Z!][^<>]{0,200}>)/,
  /^(?:import .{1,200}["']|from \S{1,99} import |(?:export |async )*(?:const|let|var) \w{1,80} ?[=:])/,
  /^(?:export |async |pub )*(?:def|fn|func|function|class) \w{1,80} ?[(:{<]/,
  /^[\w.$]{1,80}(?:\(.{0,200}\);?$| [+-]?= )/,
  /^"[^"]{1,80}": /,
  /^[{}[\]()]{1,9}[,;]?$/,
  /(?:[ )=([]\{|[ ;]\}|[)\]}"'];)$/,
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

/** What is to be translated or summarised runs to the end of the message, blank lines and all. */
const WHOLE_TEXT = /\b(?:translate|summari[sz]e)\b/i;
/** Output within a line is one sentence, so another after it is the person's again. */
const OUTPUT = /(?:error|output)s?: $/i;
const THANKS = /\n\s{0,9}(?:thanks|thank you|thx|cheers)\W{0,3}$/i;

function looksPasted(line: string, indent: number, isAfterPaste: boolean, isAlone: boolean): boolean {
  if (DIFF_LINE.test(line) || LOG_LINE.test(line)) return true;
  if (LISTING_LINE.test(line)) return !isAlone && !line.startsWith("[Image");
  if (indent > 0 && NESTED_SETTING.test(line)) return true;
  if (line.length <= LONGEST_CODE_LINE && CODE_LINE.test(line.replace(/^- */, ""))) return true;
  return isAfterPaste && indent > 0 && !BULLET.test(line);
}

/** Sorts a message line by line. A line in doubt counts as the person's own. */
export function separateOwnWords(text: string): Parts {
  const own: string[] = [];
  const pasted: string[] = [];
  const lines = text
    .replace(THANKS, "")
    .replace(INLINE_FENCE, (code) => code.slice(2, -2))
    .split(/\r\n?|\n/);
  let isFenced = false;
  let isAfterPaste = false;
  let isRestPasted = false;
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
      const isRemovedLine =
        line.startsWith("-") && [index - 1, index + 1].some((near) => lines[near]?.startsWith("+"));
      isAfterPaste =
        isFenced ||
        isRestPasted ||
        isRemovedLine ||
        (introducedLines !== undefined && !isClosingRequest) ||
        looksPasted(line, raw.indexOf(line), isAfterPaste, lines.length === 1);
      if (isAfterPaste) {
        pasted.push(line);
        if (introducedLines !== undefined) introducedLines += 1;
        return;
      }
      const introduction = INTRODUCTION.exec(line);
      const end = introduction ? introduction.index + introduction[0].length : line.length;
      own.push(line.slice(0, end).trimEnd());
      if (end < line.length) {
        const [first = "", ...rest] = OUTPUT.test(introduction?.[0] ?? "")
          ? line.slice(end).split(/(?<=\.) (?=[A-Z])/)
          : [line.slice(end)];
        pasted.push(first);
        own.push(...rest);
      } else if (introduction) {
        introducedLines = 0;
        isRestPasted = WHOLE_TEXT.test(line);
      }
    }
  });
  return { own: own.join("\n"), pasted: pasted.join("\n") };
}
