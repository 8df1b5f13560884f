import { applyLeadIns } from "./lead-ins.ts";

// Not \p{L}: compiling a Unicode class costs milliseconds at every start.
const QUOTATION =
  /`[^`\n]{0,300}`|"[^"\n]{0,300}"|(?<![\wà-ӿ])'[^'\n]{0,200}'(?![\wà-ӿ])|「[^」\n]{0,300}」|«[^»\n]{0,300}»|~~[^~\n]{1,300}~~/g;
/** Words that are spoken of: "a game called Deadlock", "the term race condition". */
const SPOKEN_OF =
  /\b((?:an?|the) (?:\w{1,20} ){1,2}(?:called|named|titled|labell?ed)|the (?:words?|terms?|phrases?)|(?:that|which) (?:says|reads))(?: (?!and\b|then\b)[\w'-]{1,30}){1,4}/g;
/** Three or more cells with no space after their commas. */
const ROW = /(?<![^\s])[^\s,;]{1,40}(?:[,;](?! )[^,;\n]{0,80}){2,40}/g;
const LARGE_NUMBER = /^\W?\d{1,3}(?:,\d{3})+\b/;
const FRAMEWORK_SUFFIX = /\b(next|nuxt|nest|node|vue|react|express|ember|backbone|angular|solid)\.?js\b/g;
/** URLs, paths, file names, mentions and identifiers: a word inside one is a name, not a statement. */
const NAME = /(?<!\S)(?:\(?@|\S*?(?:[/\\_]|[a-z]\.[a-z]))\S*/g;

const TAKEN_BACK = /(?<=^|[.!?\n] ?)[^.!?\n]{1,60}\? no[,.]/g;

/** The person's sentences in lower case, with quotations and names replaced by a mark that no rule matches. */
export function sentencesInOwnVoice(ownWords: string): string[] {
  const lines = ownWords
    .toLowerCase()
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(QUOTATION, "§")
    .replace(/\be\.g\.,?/g, "such as")
    .replace(/\bvs\./g, "vs")
    .replace(ROW, (row) => (LARGE_NUMBER.test(row) ? row : "§"))
    .replace(SPOKEN_OF, "$1 §")
    .replace(TAKEN_BACK, "")
    .replace(FRAMEWORK_SUFFIX, "$1")
    .replace(NAME, (word) => `§${/[.,;:!?]$/.exec(word)?.[0] ?? ""}`)
    .replace(/[^\S\n]{2,}|[^\S\n ]/g, " ")
    .split("\n");
  return applyLeadIns(lines)
    .join("\n")
    .split(/[.!?;](?=\s|$)|[。！？\n]/)
    .map((sentence) => sentence.trim())
    .filter((sentence) => sentence !== "");
}

const CLAUSE_END = /[,:()—–]| - |\b(?:but|so|because|then|just|please|why|although)\b/;
const NEGATION =
  /\b(?:not|no|never|without|don'?t|doesn'?t|won'?t|shouldn'?t|mustn'?t|didn'?t|isn'?t|needn'?t|skip|stop trying|avoid|ignore|instead of|rather than)\b(?! (?:forget|hesitate|know|understand|sure|only|idea|clue|luck|good|dice|progress|work(?:ing)?\b(?! on)))/;
/** "Do not, ever, …" and "Do not tag, push, or …". */
const REACHES_OVER_COMMAS = /\b(?:do not|don'?t|never)(?:, [^,]+,| [^,]+(?:, [^,]+)+, (?:and|or)) $/;
const NEGATION_REACH = 48;

/** Whether a negation earlier in the same clause cancels what stands at `index`. */
export function isNegatedAt(sentence: string, index: number): boolean {
  const before = sentence
    .slice(Math.max(0, index - NEGATION_REACH), index)
    .replace(/\bwhy (?:not|don't \w+) $/, "");
  const clause = before.split(CLAUSE_END).at(-1) ?? "";
  return REACHES_OVER_COMMAS.test(before) || (NEGATION.test(clause) && !/^ ?if /.test(clause));
}
