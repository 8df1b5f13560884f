/** Offsets into a text: the first character, and the one after the last. */
export type Span = readonly [start: number, end: number];

/** A normalised text, and the way back to the text that it came from. */
export interface View {
  readonly text: string;
  readonly toOriginal: (span: Span) => Span;
}

const ESCAPE = String.raw`(?:\x1b|␛|\^\[|%1[bB]|\\{1,4}(?:e|033|x1[bB]|u001[bB]))`;
/** Colour codes, also with their escape spelled out or lost in a paste, and characters of no width. */
const UNSEEN = String.raw`${ESCAPE}(?:\[[\d;:?]{0,40}[A-Za-z]|\(B)|\[\d[\d;]{0,20}m(?!\])|[\0-\x08\x0e-\x1f\x7f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]`;
const RESPELLED = String.raw`[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000\uff01-\uff5e‘’“”「」]|\\{1,8}[nr"']`;
const ENCODED = String.raw`\\{1,8}(?:[t/]|u[\da-fA-F]{4}|x[\da-fA-F]{2})|%(?:25){0,3}[\da-fA-F]{2}|&(?:amp|quot|apos|lt|gt|nbsp|#\d{2,3}|#x[\da-fA-F]{2});`;
const MAY_BE_SPELLED = /[^\t\n\r -~]|[\\%&^]|\[\d/;
const PLAIN = new RegExp(`(${UNSEEN})|${RESPELLED}`, "g");
const DECODED = new RegExp(`(${UNSEEN})|${RESPELLED}|${ENCODED}`, "g");

const FULL_WIDTH_OFFSET = 0xfee0;
const ESCAPED: Record<string, string> = { n: "\n", r: "\r", t: "\t" };
const ENTITIES: Record<string, string> = { amp: "&", quot: '"', apos: "'", lt: "<", gt: ">" };

/** Only ASCII matters to a shape, so any other code is a gap. */
const fromCode = (code: number): string => (code < 127 ? String.fromCharCode(code) : " ");

/** The one character that a spelling stands for. */
function characterOf(spelling: string): string {
  const last = spelling.slice(-1);
  if (spelling.length === 1) {
    if ("‘’“”「」".includes(last)) return last < "“" ? "'" : '"';
    return last > "\uff00" ? fromCode(last.charCodeAt(0) - FULL_WIDTH_OFFSET) : " ";
  }
  const hex = /^%.*(..)$|[\\#][ux]([\da-f]+)/i.exec(spelling);
  if (hex) return fromCode(Number.parseInt(hex[1] ?? hex[2] ?? "", 16));
  if (last !== ";") return ESCAPED[last] ?? last;
  return ENTITIES[spelling.slice(1, -1)] ?? fromCode(Number(spelling.slice(2, -1)));
}

function viewOf(original: string, spellings: RegExp, unseenAs: string): View {
  // An entry for each character of the view. `replace` would hold every match at once, which is slower than linear.
  const starts = new Uint32Array(original.length);
  const ends = new Uint32Array(original.length);
  let text = "";
  let read = 0;
  function copyUpTo(end: number): void {
    for (let from = read, at = text.length; from < end; at++) {
      starts[at] = from;
      ends[at] = ++from;
    }
    text += original.slice(read, end);
  }
  for (const { 0: spelling, 1: unseen, index } of original.matchAll(spellings)) {
    copyUpTo(index);
    read = index + spelling.length;
    starts[text.length] = index;
    ends[text.length] = read;
    text += unseen ? unseenAs : characterOf(spelling);
  }
  copyUpTo(original.length);
  return { text, toOriginal: ([start, end]) => [starts[start] ?? start, ends[end - 1] ?? end] };
}

/**
 * One reading is not enough. `%20` may lie inside a password or stand before a token, and a colour code may
 * split a token or be all that parts it from a word. The first view takes them as inside, the second as between.
 */
export function viewsOf(text: string): View[] {
  if (!MAY_BE_SPELLED.test(text)) return [{ text, toOriginal: (span) => span }];
  const plain = viewOf(text, PLAIN, "");
  const decoded = viewOf(text, DECODED, " ");
  return decoded.text === plain.text ? [plain] : [plain, decoded];
}
