import { maskCredentials } from "@evenhand/jev-client/secrets";
import { keepBothEnds } from "../prompt/clip.ts";
import { withoutControls } from "./plain-path.ts";

const EXCERPT_LENGTH = 200;
/** What marks a value as secret stands near it or, as in a manifest, at the end. */
const LENGTH_SCREENED = 4000;
const CUT = "[…]";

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
