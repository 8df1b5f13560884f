import { keepBothEnds } from "../intake/clip.ts";
import type { Parts } from "../intake/own-words.ts";

export const BUCKETS = 16_384;
const MAX_TEXT_LENGTH = 1200;
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\d]{1,24}/gu;

function bucketOf(term: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < term.length; index++)
    hash = Math.imul(hash ^ term.charCodeAt(index), 0x01000193);
  return (hash >>> 0) % BUCKETS;
}

/** The buckets of a message's words, word pairs and four-letter pieces, each with the word that it came from. */
export function hashedTerms({ own, pasted }: Parts): Map<number, string> {
  const words =
    keepBothEnds(own || pasted, MAX_TEXT_LENGTH, " ")
      .toLowerCase()
      .match(WORD) ?? [];
  const terms = new Map<number, string>();
  words.forEach((word, index) => {
    terms.set(bucketOf(word), word);
    if (index > 0) terms.set(bucketOf(`${words[index - 1]} ${word}`), word);
    const padded = `<${word}>`;
    for (let start = 0; start + 4 <= padded.length; start++)
      terms.set(bucketOf(padded.slice(start, start + 4)), word);
  });
  return terms;
}
