const DENSE_SCRIPT = /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/g;
/** No caller tells longer texts apart. */
const LONGEST = 2000;

/** Length in Latin letters' worth: one Chinese, Japanese or Korean character says about as much as three. */
export function weightedLength(text: string): number {
  const collapsed = text.slice(0, LONGEST).replace(/\s+/g, " ").trim();
  return collapsed.length + 2 * (collapsed.match(DENSE_SCRIPT)?.length ?? 0);
}
