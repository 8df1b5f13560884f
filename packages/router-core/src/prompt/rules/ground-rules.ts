// What the person asks for outright: the adviser's opinion, or a release.
import { anyOf, oneOf } from "../patterns.ts";
import { headsCasualClause, phrase, qualifiers, thenOnly, type Wording } from "./wording.ts";

/** What comes before says what a program or someone else does, or lists the parts of a screen. */
const NOT_ADDRESSED = anyOf(
  /\b(?:users?|people|someone|they|customers?) (?:can |to |should |will )?(?:types?|says?|writes?|clicks?|asks?|press(?:es)?|taps?|selects?|opens?)\b/,
  /\b(?:phrase|keyword|wording|button|label|command|script|workflow|function|hook|job|bot|tool|feature|action) (?:that|which|to|should|like|for|saying)\b/,
  /^(?:how(?! about)|what|when(?! (?:you|u|done|finished|ready|in doubt|stuck|that|this|it|(?:the )?tests|ci)\b)|should i|explain|document)\b[^,]*$/,
  /\b(?:buttons|labels|options|commands|entries|tabs|phrases|keywords|menu items) (?:for|like|are|such as|named|called)\b/,
  /\b(?:it|they|(?:the|our|my) \w{1,20}) (?:should|will|would) (?!be\b)[^,]*\b(?:and|then) $/,
  /\b(?:i|we|they) (?:usually|always|often|normally|sometimes|used to|tried to)\b[^,]*\b(?:and|then) $/,
  /\b(?:says?|said|reads|wrote|told (?:me|us)(?: to)?|suggest(?:s|ed)|typed?),? (?:\w{1,8} ){0,3}$(?<!\bi say (?:\w{1,8} ){0,3})/,
);

const ADVISER = "(?:claude )?(?:opus(?: \\d(?:\\.\\d)?)?|the architect)(?: (?:sub-?)?agent| model)?";
const ADVERB =
  "(?:now|again|too|first|please|pls|plz|instead|then|here|already|directly|maybe|real quick|quickly|asap|this time|lol|thanks|thx)";
/** Anything else makes the words a name: "ask opus broke", "ask opus button". */
const COMPLEMENT = oneOf(`
  about|abt|re|regarding|to|for|what|whats|what's|why|how|whether|if|which|where|when|who|before|after|once|and|so|because
  (?:on|with) (?:this|that|it|these|the|how|what)|(?:in|as|via) a sub-?agent|this|that|these|(?:a|one|the same) (?:\\w+ )?(?:question|thing)
  (?:is|are|does|do|can|should|would|will) (?:this|it|that|these|there|we|i|my|our)|i|i'm|im|it'?s`);
const AS_REQUEST = new RegExp(`^(?: ${ADVERB}){0,3}${thenOnly(COMPLEMENT)}`);
/** The words are the subject of a sentence: "ask opus to review is broken", "ask opus, the new command, hangs". */
const AS_SUBJECT =
  /(?:opus|architect)(?:(?:, (?:the|our) [^,]{1,30},| (?:to|for) \w{1,12}) (?:is|was|does|doesn't|broke|fails|hangs|crashes)\b(?! (?:this|it|that)\b)| (?:for|and) \w{1,12} (?:buttons?|commands?|options?)\b)/;

const WORK = `(?:this|it|that|these|(?:the|this|my|our|your) (?:[\\w-]{1,20} )?(?:diff|plan|design|changes?|code|pr|patch|question|problem|approach|fix))`;
const REVIEW =
  "(?:review|sign-?off|opinion|take|second opinion|consultation|advice|input|thoughts|eyes|help|view)";
const REVIEWS = oneOf(`
  review|look|(?:take|have) a (?:\\w+ )?(?:look|pass|crack)|(?:double-? ?|sanity-? ?)?check|sign|weigh|verify|approve|audit
  go (?:over|through)|critique|vet|advise|think|figure|decide|help`);
const WANT = "(?:get|grab|request|(?:i |we )?(?:want|need)|i'?d (?:like|love)|can i (?:get|have))";

const OTHER_RELEASE =
  "(?<!\\b(?:press|news|media|album|single|music|movie|film|book|photo|model|liability|medical|lock|key|button|mouse|brake|quick|slow|funds?|payment) )";

const asking = (name: string, cue: RegExp, words: string): Wording => ({
  name,
  signal: "asked",
  cue,
  position: headsCasualClause,
  pattern: phrase(words),
  followedBy: AS_REQUEST,
  unless: AS_SUBJECT,
  unlessAfter: NOT_ADDRESSED,
});

export const GROUND_RULES: readonly Wording[] = [
  asking(
    "ask-adviser",
    /(?:ask|consult|with|ping|in|to|ing) (?:\w+ )?(?:opus|architect)/,
    `${oneOf(`
      ask|consult(?: with)?|(?:double-? ?)?check with|ping|(?:bring|loop|pull|call) in|talk to|escalate to
      (?:mind|try|how about|what about|(?:it'?s |might be )?worth|consider) (?:asking|consulting|checking with)`)} ${ADVISER}`,
  ),
  asking(
    "pass-to-adviser",
    /\b(?:escalate|run|check|review|send|hand|show|pass) .{2,50} (?:\w+ )?(?:opus|architect)/,
    `(?:(?:escalate|send|hand|show|pass) ${WORK} (?:over |off )?to|(?:run|(?:double-? ?)?check|review) ${WORK} (?:by|past|with)) ${ADVISER}`,
  ),
  asking(
    "adviser-opinion",
    /\b(?:get|grab|request|want|need|like|love|have|what) .{0,50}(?:opus|architect\b)/,
    oneOf(`
      ${WANT} (?:an? |the |some )?(?:(?:opus|architect)(?:'?s)? ${REVIEW}|${REVIEW} (?:from|by) ${ADVISER})
      (?:(?:see|find out) what|what (?:does|would)) ${ADVISER} (?:thinks?|says?|makes?)(?: of)?`),
  ),
  {
    name: "have-adviser-review",
    signal: "asked",
    cue: /(?:have|get|let|use|can|could|grab|request|want|need|like|love) (?:\w+ )?(?:opus|architect)/,
    position: headsCasualClause,
    pattern: phrase(
      `(?:have|get|let|use|can|could|${WANT}) ${ADVISER} (?:to |please )?${REVIEWS}(?! (?:button|feature|command|option|label|is|was|broke|fails)\\b)`,
    ),
    unlessAfter: NOT_ADDRESSED,
  },
  {
    name: "ship-release",
    signal: "release",
    cue: /(?:approve|cut|publish|ship|sign|pass|run|review|promote) .{0,100}release/,
    position: headsCasualClause,
    pattern: phrase(
      oneOf(`
        (?:approve|cut|publish|ship|sign off(?: on)?) ${qualifiers(3)}${OTHER_RELEASE}release(?=$|[,:]| (?:to|from|for|on|of|now|today|please|pls|with|and|then|when|after|once|as|so|if)\\b| (?:§|v?\\d))
        (?:approve|pass|run|review|promote) ${qualifiers(2)}release (?:gate|candidate)(?! (?:button|label|page|is|was|broke|fails)\\b)`),
    ),
    unlessAfter: NOT_ADDRESSED,
  },
];
