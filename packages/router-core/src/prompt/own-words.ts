// Sets the person's own words apart from what they pasted.
import type { SplitPrompt } from "../model/split-prompt.ts";
import { findDataLines, isCommentBeside, looksPasted, REQUEST_ELEMENT } from "./pasted-lines.ts";
import { anyOf } from "./patterns.ts";
import { PASTE_MARK } from "./wrappers.ts";

const INLINE_DATA = anyOf(
  /<([a-zA-Z][\w:-]{0,40})(?:\s[^<>]{0,200})?>.{0,300}?<\/\1>/,
  /<!--.{0,400}?(?:-->|$)|\/\*[ *].{0,400}?(?:\*\/|$)/,
  /(?<=\s)(?:\/\/ |(?:#|--|\/\/) ?(?:TODO|FIXME|NOTE|HACK|XXX)\b).*/,
  /(?<=[:;)=\d] {1,9})# .*/,
  /\{ ?["']?[\w-]{1,40}["']? ?[:=][^{}]{0,400}\}/,
);

/** What the router itself shows: a line to the agent, a notice, a footnote, and a test's name in the status line. */
const OWN_SPEECH = anyOf(
  /\b\w{1,20} router: (?:scout|delegate|effort|opus|stuck|complaint)\. .{0,400}?(?:Advisory only\.|its answer\.|$)/,
  /\bThis reads like (?:an? (?:hard bug|architecture decision|release|check that)|security-sensitive work)[^.]{0,120}\./,
  /\b(?:A security-sensitive file changed|Nothing was started;|A review is owed \()[^.]{0,120}\.?/,
  /\bThis turn (?:skipped|deleted|ended with) .*/,
  /(?<=\b(?:\d{1,5}|a) tests? failing(?::|, such as) )[^·]{1,80}/,
);

const SPAN = new RegExp(anyOf(INLINE_DATA, OWN_SPEECH).source, "g");
const MAY_HOLD_SPAN =
  /[<{#]|\/[/*]|--|router: |This (?:reads|turn)|sensitive file|was started|is owed| failing[:,]/;

/** Splits off the comments, elements and objects within a line, and the router's own words. */
function splitInlineData(line: string): { readonly rest: string; readonly data: readonly string[] } {
  const data: string[] = [];
  if (!MAY_HOLD_SPAN.test(line)) return { rest: line, data };
  const rest = line.replace(SPAN, (span, element = "") => {
    if (REQUEST_ELEMENT.test(element)) return span;
    data.push(span);
    return "…";
  });
  return { rest: /^[…\s]*$/.test(rest) ? "" : rest, data };
}

const MATERIAL =
  "diff|patch|logs?|output|errors?|trace|traceback|snippet|code|text|e-?mail|message|paragraph|transcript|quote";
const INTRODUCTION = new RegExp(
  `\\b(?:(?:this|these|following|here(?:'s|’s| is| are) (?:the|my|a)) (?:\\w+ ){0,2}(?:${MATERIAL})|wrote|says|said|translate[^:]{0,30}|summari[sz]e[^:]{0,30}):(?: |$)`,
  "i",
);
/** What is to be translated or summarised runs to the end of the message, blank lines and all. */
const WHOLE_TEXT = /\b(?:translate|summari[sz]e)\b/i;
/** Output within a line is one sentence, so another after it is the person's again. */
const OUTPUT = /(?:error|output)s?: $/i;

interface SplitLine {
  readonly own: readonly string[];
  readonly pasted: readonly string[];
  /** What the line announces below itself. */
  readonly introduces: "nothing" | "a-block" | "the-rest";
}

/** Splits a line of the person's at words such as "here is the log:". */
function splitAtIntroduction(line: string): SplitLine {
  const introduction = line.includes(":") && INTRODUCTION.exec(line);
  if (!introduction) return { own: [line], pasted: [], introduces: "nothing" };
  const end = introduction.index + introduction[0].length;
  const [before, after] = [line.slice(0, end).trimEnd(), line.slice(end)];
  if (after === "")
    return { own: [before], pasted: [], introduces: WHOLE_TEXT.test(line) ? "the-rest" : "a-block" };
  const [material = "", ...request] = OUTPUT.test(introduction[0])
    ? after.split(/(?<=\.) (?=[A-Z])/)
    : [after];
  return { own: [before, ...request], pasted: [material], introduces: "nothing" };
}

const FENCE = /^(?:`{3,}|~{3,}|""")/;
const INLINE_FENCE = /```[^`\n]{0,2000}```/g;
const REQUEST_TAG =
  /^<(?:task|feedback|user_(?:query|message))>|<\/(?:task|feedback|user_(?:query|message))>$/gm;
const THANKS = /\n\s{0,9}(?:thanks|thank you|thx|cheers)\W{0,3}$/i;

/** A fence of another kind, or a shorter one, is part of the fenced text. */
const closes = (fence: string, line: string): boolean => line.startsWith(fence) || line.endsWith(fence);

/** Sorts a message line by line. A line in doubt counts as the person's own. `marked` is what the host called pasted. */
export function separateOwnWords(text: string, marked = ""): SplitPrompt {
  const own: string[] = [];
  const pasted: string[] = marked === "" ? [] : [marked];
  const lines = text
    .replace(THANKS, "")
    .replace(REQUEST_TAG, "")
    .replace(INLINE_FENCE, (code) => code.slice(2, -2))
    .split(/\r\n?|\n/);
  const isData = findDataLines(lines);
  let fence: string | undefined;
  let isAfterPaste = false;
  let isRestPasted = false;
  let introducedLines: number | undefined;

  lines.forEach((raw, index) => {
    const line = raw.trim();
    if (line === "") {
      if (introducedLines) introducedLines = undefined;
      isAfterPaste = false;
    } else if (line === PASTE_MARK) {
      // The paste is what was announced, and the host has said where it ends.
      introducedLines = undefined;
      isRestPasted = false;
    } else if (fence === undefined ? FENCE.test(line) || line.endsWith("```") : closes(fence, line)) {
      if (!FENCE.test(line)) (fence ? pasted : own).push(line.slice(0, -3));
      fence = fence ? undefined : (FENCE.exec(line)?.[0] ?? "```");
      introducedLines = undefined;
    } else {
      // People often close a paste with their request and no blank line between.
      const isClosingRequest = index === lines.length - 1 && introducedLines !== 0;
      const isRemovedLine =
        line.startsWith("-") && (lines[index - 1]?.startsWith("+") || lines[index + 1]?.startsWith("+"));
      isAfterPaste =
        fence !== undefined ||
        isData[index] ||
        isCommentBeside(line, isAfterPaste, lines[index + 1], isData[index + 1]) ||
        isRestPasted ||
        isRemovedLine ||
        (introducedLines !== undefined && !isClosingRequest) ||
        looksPasted(line, raw.indexOf(line), isAfterPaste, lines.length === 1);
      if (isAfterPaste) {
        pasted.push(line);
        if (introducedLines !== undefined) introducedLines += 1;
        return;
      }
      const { rest, data } = splitInlineData(line);
      const split = splitAtIntroduction(rest);
      if (rest !== "") own.push(...split.own);
      pasted.push(...split.pasted, ...data);
      if (split.introduces !== "nothing") introducedLines = 0;
      isRestPasted = split.introduces === "the-rest";
    }
  });
  return { own: own.join("\n"), pasted: pasted.join("\n") };
}
