/** Pieces that no tokenizer joins: three ideographs, a word, three digits, or marks that lead into no word. */
const PIECE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]{1,3}|[\p{L}\p{M}]{1,20}|\p{N}{1,3}|[^\s\p{L}\p{M}\p{N}]{1,64}(?![\p{L}\p{M}])/gu;
const BYTES_PER_TOKEN = 4;
/** No server has a smaller context, so a shorter prompt is never cut. */
const SMALLEST_CONTEXT = 256;
/** From this size on, a whole prompt has exactly such a count about once in a thousand. */
const USUAL_CONTEXT = 2048;
/** For the tokens that are longer than a piece. */
const SLACK = 0.85;

/** Whether a server that counted `tokens` cannot have read all of `prompt`. Some cut it to their context and say nothing. */
export function wasCut(prompt: string, tokens: number): boolean {
  const usual = new TextEncoder().encode(prompt).length / BYTES_PER_TOKEN;
  const fewest = Math.min(usual, prompt.match(PIECE)?.length ?? 0) * SLACK;
  if (fewest > SMALLEST_CONTEXT && tokens < fewest) return true;
  // A smaller cut shows in a count that stops just at a context's size, which is a power of two.
  const isAtSize =
    tokens >= USUAL_CONTEXT - 1 && [tokens, tokens + 1].some((size) => Number.isInteger(Math.log2(size)));
  return isAtSize && tokens < prompt.length;
}
