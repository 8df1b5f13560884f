import { stripVTControlCharacters } from "node:util";

/** All but the white space, and the two joiners that some scripts need. */
const INVISIBLE = /[^\P{Cc}\t\n\r]|[^\P{Cf}\u200c\u200d]/gu;

export const withoutControls = (text: string): string =>
  stripVTControlCharacters(text).replace(INVISIBLE, "");

/** Not masked, since the random names of transcripts look like credentials. */
export const plainPath = (path: string): string => withoutControls(path).replace(/[\t\n\r]/g, " ");
