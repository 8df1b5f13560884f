import { anyOf, oneOf } from "../patterns.ts";
import { headsClause, headsSentence } from "./positions.ts";
import { asHead, gap, phrase, qualifiers, SMALL_CHANGE, thenOnly, type Wording } from "./wording.ts";

export const STRUCTURE = "(?:architecture|data model|domain model|(?:service|module) boundaries)";
const PLATFORM = "(?:monolith|microservices|backend|whole (?:app|system|stack)|entire (?:app|system|stack))";
const OTHER_SENSE = /\b(?:landscape|interior|gothic|baroque|cpu|target|x86|arm64) architecture\b/;

const STORE = "S+";
const VERSION = "(?: v?\\d{1,2})?";
const SYSTEM =
  "(?:app|application|api|backend|frontend|server|service|services|project|code ?base|site|stack|system|database|db|everything)";
const MOVE =
  "(?:migrate|migrating|port|move|switch|convert|rewrite|transition|(?:plan|do|start) (?:a|the|our) (?:migration|move|switch))";
/** Both platforms are of one family. A language counts only for a whole system. */
const MOVES = oneOf(`
  ${MOVE} ${gap(4)}(?:([SFPC])\\1+${VERSION} (?:${SYSTEM} )?(?:over )?(?:to|->|→|in(?= F)) \\1+${VERSION}|to ([SFPC])\\2+ from \\2+|${SYSTEM} (?:from L+ to|in) L+)
  (?:replace|swap(?: out)?) ([SFPC])\\3+ (?:with|for) \\3+`);
const SMALL_OBJECT =
  /\b(?:function|method|snippet|query|queries|statement|file|component|script|test|line|example|regex|import|string|button|dropdown|env|url|row|record|tab|link|card)s?\b/;

const OR = "(?:,? or| vs| versus)";
const CHOOSE =
  "(?:should (?:i|we) (?:use|pick|choose|go with)|(?:would|do) you (?:use|pick|choose|recommend)|(?:choose|decide|pick) between|(?:which|what)(?:'?s| is) better[,:]?|is it better to use|do we want)";

export const ARCHITECTURE_RULES: readonly Wording[] = [
  {
    name: "design-structure",
    signal: "architecture",
    cue: /architect|model|boundaries|monolith|microservices|backend|whole|entire/,
    position: headsClause,
    pattern: phrase(
      oneOf(`
        (?:design|redesign|rethink|propose|rework|overhaul) ${qualifiers(4)}${STRUCTURE}${asHead("behind")}
        re-?architect|(?:split|break up|break|migrate|redesign) ${qualifiers(2)}${PLATFORM}${asHead("up|apart|architecture|app")}`),
    ),
    unless: anyOf(SMALL_CHANGE, OTHER_SENSE),
  },
  {
    name: "migrate-platform",
    signal: "architecture",
    readsFamilies: true,
    cue: /(?:to|>|→|in|with|for) [SFPCL]/,
    position: headsClause,
    pattern: phrase(MOVES),
    followedBy: new RegExp(`^${asHead(SYSTEM)}`),
    unless: anyOf(SMALL_CHANGE, SMALL_OBJECT),
  },
  {
    name: "choose-store",
    signal: "architecture",
    readsFamilies: true,
    cue: /S,? (?:or|vs|versus|and) |(?:which|what) d(?:ata|b)/,
    position: headsSentence,
    pattern: phrase(
      oneOf(`
        ${CHOOSE} ${STORE}(?:, ${STORE}){0,3}(?:${OR}| and) ${STORE}${asHead("given")}
        ${STORE}(?:, ${STORE}){0,3}${OR} ${STORE}${thenOnly("for|here|as|which|what")}
        should (?:this|it|we|i|(?:the|our) \\w{1,20}) (?:go|live|be stored|store ${gap(3)}|keep ${gap(3)}) ?in ${STORE} or (?:in )?${STORE}
        (?:which|what) (?:database|db|data ?store) (?:should (?:i|we) (?:use|pick|choose)|(?:would|do) you (?:use|pick|recommend)|fits|is best)`),
    ),
    unless: anyOf(
      SMALL_CHANGE,
      /\b(?:either|both|whichever|supports?|supported|doesn'?t matter|is fine|tests?)\b/,
    ),
  },
];
