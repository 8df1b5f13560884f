import type { Span } from "./views.ts";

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
