/** Offsets into a text: the first character, and the one after the last. */
export type Span = readonly [start: number, end: number];

/** A normalised text, and the way back to the text that it came from. */
interface View {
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

/** What a credential looks like. It is safe to show in place of the value. */
export type CredentialKind =
  | "private-key"
  | "known-token"
  | "jwt"
  | "webhook"
  | "url-password"
  | "user-password"
  | "auth-header"
  | "named-value"
  | "stated-value"
  | "env-value";

/**
 * A scan is linear because a pattern is either bounded throughout, or is a `value` alone and cannot fail
 * after its unbounded part. The `value` group ends the match.
 */
export type Shape = {
  readonly kind: CredentialKind;
  /** Cheap, and found in every text that the shape matches. It saves compiling the pattern for most prompts. */
  readonly hint?: RegExp;
} & (
  | {
      readonly pattern: RegExp;
      /** Default: every match is a credential. */
      readonly accepts?: (value: string, match: RegExpExecArray) => boolean;
    }
  | { readonly scan: (text: string) => Iterable<Span> }
);

/** Enough of a value to judge it by. The rest of a longer one is masked with it. */
export const SAMPLE_LENGTH = 128;
const UNQUOTED = String.raw`[^\s"'\x60,;&<\u3001-\uffff]`;
/** `,`, `;`, `&` and `<` may be part of a password, but not where another field or a tag follows. */
const INNER_MARK = String.raw`[,;&<](?=${UNQUOTED})(?![\w .-]{1,30}=|[\w-]{1,30}:|/|\w{1,9}/?>)`;
/** A quote between letters is a part of the value, whether or not it was escaped. */
const INNER_QUOTE = String.raw`["'\x60](?<=\w[\w!@#$%^*].)(?=[\w!@#$%^*])`;
/** A value in quotes, or a bare one. */
export const VALUE = String.raw`(?<value>(?<quote>["'\x60])(?![\s,;)])(?:(?!\k<quote>).|(?=\k<quote>)${INNER_QUOTE}){1,${SAMPLE_LENGTH}}\k<quote>?|${UNQUOTED}(?:${UNQUOTED}|${INNER_MARK}|${INNER_QUOTE}){0,${SAMPLE_LENGTH}})`;
const REST = /[^\s"'`]*/y;
const REST_IN_QUOTES = /[^\n"'`]*["'`]?/y;

export const textBefore = ({ input, index }: RegExpExecArray, length: number): string =>
  input.slice(Math.max(0, index - length), index);

export const textAfter = (match: RegExpExecArray, length: number): string =>
  match.input.slice(match.index + match[0].length, match.index + match[0].length + length);

/** How far a value goes on beyond what its pattern took. */
function restOf(value: string, text: string, from: number): number {
  if (value.length <= SAMPLE_LENGTH || /["'`]$/.test(value)) return 0;
  const rest = /^["'`]/.test(value) ? REST_IN_QUOTES : REST;
  rest.lastIndex = from;
  return rest.exec(text)?.[0].length ?? 0;
}

/** Where the values of one shape stand in a text. */
export function* spansOf(shape: Shape, text: string): Generator<Span> {
  if (shape.hint && !shape.hint.test(text)) return;
  if ("scan" in shape) return yield* shape.scan(text);
  const { pattern, accepts } = shape;
  for (let from = 0; ; ) {
    pattern.lastIndex = from;
    const match = pattern.exec(text);
    if (!match) return;
    const value = match.groups?.value ?? "";
    from = pattern.lastIndex;
    const start = from - value.length;
    if (accepts && !accepts(value, match)) {
      // What was taken for a value may hold the next name, as in `auth: password: …`.
      if (start > match.index) from = start;
      continue;
    }
    from += restOf(value, text, from);
    yield [start, from];
  }
}
