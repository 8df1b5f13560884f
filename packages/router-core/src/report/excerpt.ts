import { stripVTControlCharacters } from "node:util";
import { maskCredentials } from "@evenhand/jev-client/secrets";
import { keepBothEnds } from "../prompt/clip.ts";

const EXCERPT_LENGTH = 200;
/** What marks a value as secret stands near it or, as in a manifest, at the end. */
const LENGTH_SCREENED = 4000;
const CUT = "[…]";
/** All but the white space, and the two joiners that some scripts need. */
const INVISIBLE = /[^\P{Cc}\t\n\r]|[^\P{Cf}\u200c\u200d]/gu;

const withoutControls = (text: string): string => stripVTControlCharacters(text).replace(INVISIBLE, "");

/** Not masked, since the random names of transcripts look like credentials. */
export const plainPath = (path: string): string => withoutControls(path).replace(/[\t\n\r]/g, " ");

/** One line that can neither move a cursor nor turn the text around, with credentials masked. */
export function plainLine(text: string): string {
  return maskCredentials(withoutControls(text)).text.replace(/\s+/g, " ").trim().toWellFormed();
}

/** The start of `plainLine`. It is a new string, since a slice would keep the whole text in memory. */
export function excerptOf(text: string): string {
  const ends = plainLine(keepBothEnds(text, LENGTH_SCREENED, `\n${CUT}\n`));
  // Where masks have shortened the start, the excerpt would reach the cut, and that may run through a secret.
  const isFarFromCut = text.length <= LENGTH_SCREENED || ends.indexOf(CUT) > 4 * EXCERPT_LENGTH;
  const characters = Array.from((isFarFromCut ? ends : plainLine(text)).slice(0, 2 * EXCERPT_LENGTH + 1));
  return characters.slice(0, EXCERPT_LENGTH).join("") + (characters.length > EXCERPT_LENGTH ? "…" : "");
}
