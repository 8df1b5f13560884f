const isLowSurrogate = (text: string, index: number): boolean => (text.charCodeAt(index) & 0xfc00) === 0xdc00;

/** At most `limit` UTF-16 units: both ends around `joint`, cut between code points. */
export function keepBothEnds(text: string, limit: number, joint: string): string {
  if (text.length <= limit) return text;
  const room = Math.max(0, limit - joint.length);
  let headEnd = Math.ceil(room / 2);
  let tailStart = text.length - (room - headEnd);
  if (isLowSurrogate(text, headEnd)) headEnd -= 1;
  if (isLowSurrogate(text, tailStart)) tailStart += 1;
  return text.slice(0, headEnd) + joint + text.slice(tailStart);
}

const DENSE_SCRIPT = /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/g;
/** No caller tells longer texts apart. */
const LONGEST = 2000;

/** Length in Latin letters' worth: one Chinese, Japanese or Korean character says about as much as three. */
export function weightedLength(text: string): number {
  const collapsed = text.slice(0, LONGEST).replace(/\s\s+/g, " ").trim();
  return collapsed.length + 2 * (collapsed.match(DENSE_SCRIPT)?.length ?? 0);
}
