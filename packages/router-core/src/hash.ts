/**
 * FNV-1a, going on from the hash of what comes `before`, so that two texts need not be joined first. It is signed,
 * which an engine holds without allocating.
 */
export function signedHash(text: string, before: number = 0x811c9dc5 | 0): number {
  let value = before;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value;
}

/** The unsigned hash, as it is stored. */
export const hash = (text: string): number => signedHash(text) >>> 0;

/**
 * The place of a signed hash among `length` of them, which ascend as unsigned numbers, or -1. Building a Map would
 * cost more than a conversation's look-ups. Hashes are spread evenly, so the value tells where to look, and about four
 * looks find it.
 */
export function placeOf(wanted: number, length: number, hashAt: (place: number) => number): number {
  const target = wanted >>> 0;
  let low = 0;
  let high = length;
  let lowest = 0;
  let beyond = 2 ** 32;
  while (low < high) {
    const place = low + Math.floor(((target - lowest) / (beyond - lowest)) * (high - low));
    const found = hashAt(place) >>> 0;
    if (found === target) return place;
    if (found < target) {
      low = place + 1;
      lowest = found;
    } else {
      high = place;
      beyond = found;
    }
  }
  return -1;
}
