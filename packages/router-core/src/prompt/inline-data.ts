import { REQUEST_ELEMENT } from "./data-blocks.ts";
import { anyOf } from "./patterns.ts";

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
export function splitInlineData(line: string): { readonly rest: string; readonly data: readonly string[] } {
  const data: string[] = [];
  if (!MAY_HOLD_SPAN.test(line)) return { rest: line, data };
  const rest = line.replace(SPAN, (span, element = "") => {
    if (REQUEST_ELEMENT.test(element)) return span;
    data.push(span);
    return "…";
  });
  return { rest: /^[…\s]*$/.test(rest) ? "" : rest, data };
}
