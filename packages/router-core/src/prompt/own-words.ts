import type { SplitPrompt } from "../model/split-prompt.ts";
import { findDataLines } from "./data-blocks.ts";
import { PASTE_MARK } from "./injected-text.ts";
import { splitInlineData } from "./inline-data.ts";
import { splitAtIntroduction } from "./introduction.ts";
import { isCommentBeside, looksPasted } from "./pasted-lines.ts";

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
        line.startsWith("-") && [index - 1, index + 1].some((near) => lines[near]?.startsWith("+"));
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
