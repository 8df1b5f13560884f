// What the person says in their own voice: not quoted, named, forbidden or negated.
import { oneOf } from "./patterns.ts";

/** A colon or a heading governs what follows it: it may forbid it, or offer it as text and not as a request. */
type Governs = "forbids" | "quotes" | undefined;

const FORBIDS = oneOf(`
  (?:^|\\b(?:you|we|i|please|pls|and|but|just|definitely|absolutely) )(?:do not|don'?t|never)
  (?:must|should|shall|may)(?: not|n'?t| never)|you (?:cannot|can'?t|will not|won'?t)|not (?:(?:allowed|permitted|supposed|meant) )?to|no need(?: to| for)?
  (?:^|\\bto |\\bplease )(?:avoid|skip)|refrain from|under no circumstances?|none of|^without|^no(?= (?:more|need)|$)`);
const RULED_OUT = new RegExp(
  `\\b${oneOf(`
    forbidden|prohibit(?:ed|ions)|banned|disallowed|off[- ]limits|out[- ]of[- ]scope|non-?goals?|don'?ts|no-?gos?
    not (?:allowed|permitted|wanted|needed|required|in scope|now|today|yet|for (?:now|you|this \\w+))|exclu(?:ded|sions)|anti-?patterns`)}(?: (?:actions|things|steps|items|here|today|list|(?:for|in) [\\w ]{1,30}))?$|^(?:❌|🚫|⛔)`,
);
const PROHIBITION = new RegExp(
  `${FORBIDS}(?![\\w'])(?! (?:forget|hesitate|know|understand|get|see|skip|miss|think|like)\\b)(?!.*\\b(?:until|unless|before|without)\\b)(.*)`,
);
/** "Don't do these:" awaits its object, where "Don't guess:" has said it all. */
const AWAITS_OBJECT =
  /^(?: (?:ever|do|to|you|should|want|need|try|doing|be|done)\b)*$|\b(?:these|following|below)\b/;

const TEXT = oneOf(`
  texts?|labels?|titles?|strings?|captions?|head(?:ing|er|line)s?|placeholders?|tooltips?|copy|wording|words?|phrases?
  names?|values?|messages?|buttons?|menu(?: items?| entry| entries)?|options|tabs?|links?|hints?|banner|toast|slogan|tagline
  subject|descriptions?|comments?|examples?|samples?|inputs?|fixtures?|test cases?|keywords?|triggers?|aliases|alias
  sentences?|lines?|rows?|cells?|columns?|fields?|keys?|entry|entries|csv|tsv|ya?ml|json|toml|xml|html|table|config`);
const SAYS = oneOf(`
  says?|said|saying|reads?|reading|shows?|showing|showed|displays?|prints?|printed|types?|typed|writes?|wrote|told me
  suggest(?:s|ed)|called|named|titled|labell?ed|contains?|such as`);
const TEXT_NOUN = new RegExp(`\\b${TEXT}\\b`, "g");
/** Each reads a clause in which `T` stands for a text noun: spelling those out in each is slow to compile. */
const QUOTES = [
  new RegExp(`\\b(?:T|${SAYS})(?: (?:is|are|was|be|this|these|like this|as follows|below|here))?$`),
  /\b(?:this|these|following) (?:\w+ ){0,2}T(?: \S+){0,4}$/,
  /\b(?:T|rename|change|replace|set|reword|search|grep|translate|spell|call it)\b.* (?:to|as|with|for|into|from|be|is)$/,
];

function introducesText(clause: string): boolean {
  const marked = clause.replace(TEXT_NOUN, "T");
  return QUOTES.some((pattern) => pattern.test(marked));
}

const ADDRESSES_THE_AGENT =
  /\b(?:you(?: need| have| are)?|need|want|remember|sure|forget|is) to$|\b(?:next|last|first) step\b/;
/** Any other lone word before a colon is a key, or the name of someone who is quoted. */
const DISCOURSE_LABEL = new RegExp(
  `^${oneOf(`
    notes?|nb|ps|btw|fyi|also|and|but|so|then|now|first|second|third|next|last|lastly|finally|again|ok|okay|yes|no|please|pls
    important|urgent|critical|todo|tasks?|goals?|steps?|plan|request|question|idea|reminder|remember|edit|update|do|must
    bug|issue|problem|context|help|stuck|unsure|otherwise|afterwards|instructions?|requirements?|objective|actual|symptoms?
    security|architecture|design|perf|performance|ci|backend|frontend|feature|feat|fix|opus|[\\d\\W]+\\w?|[a-z]\\d*`)}$`,
);

/** Brackets are an aside, unless they hold the prohibition: "Constraints (do not do):". */
const ASIDE =
  /,? (?:under any circumstances?|ever|at any point|for any reason|please),?| ?\((?!do not|don't|never)[^()]*\)/g;

function governs(lead: string, isList: boolean): Governs {
  const sentence =
    lead
      .slice(-200)
      .split(/[.!?;:] /)
      .at(-1) ?? "";
  const clause = sentence
    .replace(ASIDE, "")
    .split(/, | - |[—–(]/)
    .at(-1)
    ?.trim();
  if (!clause) return undefined;
  const object = PROHIBITION.exec(clause)?.[1];
  if (RULED_OUT.test(clause) || (object !== undefined && (isList || AWAITS_OBJECT.test(object))))
    return clause === "no" && !isList ? undefined : "forbids";
  if (ADDRESSES_THE_AGENT.test(clause)) return undefined;
  const isKey = !isList && clause === lead && /^[\w-]+$/.test(lead) && !DISCOURSE_LABEL.test(lead);
  return isKey || introducesText(clause) ? "quotes" : undefined;
}

/** A forbidden item keeps its first clause, negated, so that "Never: use subagents" is still heard. */
const governed = (item: string, how: Governs): string =>
  how === "forbids"
    ? `do not ${item.split(/[,.;:!?(—–]| - | (?:and|or|then|but|so|just|please) /, 1)[0]?.slice(0, 40)}`
    : "§";

function withinLine(line: string): string {
  let kept = "";
  let position = 0;
  for (
    let index = line.indexOf(": ");
    index >= 0;
    index = line.indexOf(": ", Math.max(position, index + 1))
  ) {
    const how = governs(line.slice(Math.max(position, index - 200), index).trim(), false);
    if (!how) continue;
    const length = line.slice(index).search(/[.!?](?:\s|$)/);
    const end = length < 0 ? line.length : index + length;
    kept += `${line.slice(position, index)}: ${governed(line.slice(index + 2, end), how)}`;
    position = end;
  }
  return kept + line.slice(position);
}

const BULLET = /^(?:[-*•‣◦–—]|\(?(?:\d{1,3}|[a-z])[.)]|❌|🚫|⛔) (?:\[[ x]\] )?/;
const CROSSED_OUT = /^(?:❌|🚫|⛔|~~|[-*] (?:\[x\]|❌|🚫|~~))/;

/** Lower-case lines without their bullets, and without what a lead-in forbids or quotes. */
function applyLeadIns(lines: readonly string[]): string[] {
  let list: { how: Governs; isBulleted: boolean; isUnderBullet: boolean } | undefined;
  return lines.map((raw, index) => {
    const isItem = BULLET.test(raw);
    const line = raw.replace(BULLET, "").replaceAll("*", "").trim();
    const isNextItem = BULLET.test(lines[index + 1] ?? "");
    const isHeading = /^#|:$/.test(line) || (!isItem && isNextItem);
    const startsAnother = isHeading && (!isItem || list?.isUnderBullet);
    if (list && !startsAnother && (isItem || !list.isBulleted)) {
      const { how } = list;
      // Without bullets, nothing shows where quoted text ends.
      if (how === "quotes" && !list.isBulleted) list = undefined;
      return governed(line, how);
    }
    const isSentence = /[.!?]$/.test(line);
    const how = isHeading && !isSentence ? governs(line.replace(/^#+ ?|:$/g, ""), true) : undefined;
    const isTitle = how === "quotes" && !line.endsWith(":");
    list = how && !isTitle ? { how, isBulleted: isNextItem, isUnderBullet: isItem } : undefined;
    if (CROSSED_OUT.test(raw)) return "§";
    return withinLine(line);
  });
}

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

/** The person's sentences, with quotations and names replaced by a mark that no rule matches. */
export function sentencesInOwnVoice(lowerCase: string): string[] {
  const unquoted = lowerCase
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(QUOTATION, "§")
    .replace(/\be\.g\.,?/g, "such as")
    .replace(/\bvs\./g, "vs")
    .replace(ROW, (row) => (LARGE_NUMBER.test(row) ? row : "§"))
    .replace(SPOKEN_OF, "$1 §");
  const lines = (unquoted.includes("? no") ? unquoted.replace(TAKEN_BACK, "") : unquoted)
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
