// Work that calls for effort, a scout or delegation: a hard bug, a wide search, independent parts.
import { anyOf, oneOf } from "../patterns.ts";
import {
  asHead,
  gap,
  headsClause,
  phrase,
  qualifiers,
  SMALL_CHANGE,
  thenOnly,
  WORK_ON_IT,
  type Wording,
} from "./wording.ts";

const NOT_A_HUNT = anyOf(SMALL_CHANGE, /\bbecause\b/);

const CONCURRENCY_OR_LEAK =
  "(?:race conditions?|data races?|deadlock(?:s|ed|ing)?|livelocks?|memory leaks?|leak(?:s|ing) memory|heisenbug)";
const SAID_OF_A_BUG =
  "bugs?|issues?|problems?|errors?|(?:happen|occur|appear|caus|show|crash|affect|keep|seem)(?:s|es|ed|ing)?|detected|introduced|sometimes|every|once";
const OUTSIDE_SOFTWARE =
  /\b(?:jury|senate|parliament|negotiations?|votes?|voting|election|chess|sokoban|puzzle|weather|laps?|marathon|horses?|pastry|recipes?|fasting)\b/;

const FAULT = oneOf(`
  fail(?:s|ed|ing|ures?)?|errors?|bugs?|issues?|problems?|crash(?:es|ed|ing)?|hang(?:s|ing)?|freez(?:es?|ing)|time ?outs?|tim(?:es?|ing) out
  [45]\\d\\ds?|(?:dis)?connect(?:s|ions?)?|drop(?:s|ped|ping)?|break(?:s|ing)?|throw(?:s|ing)?|returns?|exceptions?|panics?|segfaults?|glitch(?:es)?|tests?|specs?`);
const CHECK = "(?:tests?|specs?|suites?|ci|builds?|e2e|jobs?|pipelines?|checks?|runs?|assertions?|§)";
const FAILS = "(?:fails?|hangs?|crash(?:es)?|freezes?|times? out)";
const NOW_AND_THEN = "(?:sometimes|randomly|occasionally|sporadically)";

const HERE =
  "(?:locally|(?:on|in) (?:my (?:machine|laptop|mac|box|computer|end)|local(?:host)?|dev(?:elopment)?))";
const ELSEWHERE_NAME =
  "(?:ci|github actions|gha|gitlab|jenkins|circleci|pipeline|prod|production|staging|server|docker|container|kubernetes|k8s|vercel|heroku|lambda|runner)";
const ELSEWHERE = `(?:(?:in|on|under|inside) (?:the |our |a )?${ELSEWHERE_NAME}|(?:when|once) deployed)`;
const WORKS = "(?:works?|working|worked|pass(?:es|ed|ing)?|succeeds?|green|fine|ok|okay)";
const BREAKS =
  "(?:fail(?:s|ed|ing)?|breaks?|broken|red|crash(?:es|ing)?|hangs?|dies|errors?|times? out|blows up|[45]\\d\\ds|(?:does|do|wo)n'?t (?:work|pass|start|run))";
/** Says how things ought to be, and reports nothing. */
const WISHED_FOR =
  /\b(?:make sure|ensure|verify|confirm|check (?:that|it|if)|should|must|until|if|once it|so that|in case)\b/;

const OURS = "(?:this|that|these|the|my|our|it|§)";
/** With no subject named, it is usually the agent that keeps the person waiting. */
const ABOUT_THE_AGENT = /\b(?:this|that|it) tak(?:e|es|ing) /;
const SLOW = oneOf(`
  (?:slow(?:er|ly)?|sluggish|laggy)${asHead("than|today|lately|compared|sometimes|all")}|slow(?:s|ed|ing) down
  tak(?:e|es|ing) (?:so long|forever|ages|this long|(?:over |almost |about )?\\d+ ?(?:s|secs?|seconds|mins?|minutes))`);

export const DEBUGGING_RULES: readonly Wording[] = [
  {
    name: "concurrency-or-leak",
    signal: "debugging",
    cue: /\brace|(?:dead|live)lock|leak|heisenbug/,
    pattern: phrase(`${CONCURRENCY_OR_LEAK}${asHead(SAID_OF_A_BUG)}`),
    unless: anyOf(NOT_A_HUNT, OUTSIDE_SOFTWARE),
    alongWith: WORK_ON_IT,
  },
  {
    name: "flaky-check",
    signal: "debugging",
    cue: /flak/,
    pattern: phrase(
      oneOf(`
        deflake|flaky (?:[\\w-]{1,20} ){0,2}${CHECK}${asHead(`${FAULT}|${SAID_OF_A_BUG}`)}
        (?<=\\b${CHECK} (?:[\\w'-]{1,20} ){0,5})flak(?:y|iness)${asHead("lately|sometimes")}|flakiness (?:in|of) ${gap(3)}${CHECK}`),
    ),
    unless: NOT_A_HUNT,
    alongWith: WORK_ON_IT,
  },
  {
    name: "intermittent-fault",
    signal: "debugging",
    cue: /intermittent|determinis|reproduce|sometimes|random|occasionally|sporadically/,
    pattern: phrase(
      oneOf(`
        intermittent(?:ly)? (?:[\\w§-]{1,20} )?${FAULT}|${FAULT} ${gap(3)}intermittent(?:ly|${asHead("only")})
        non-?deterministic(?:ally)? fail\\w{0,4}|(?:can't|cannot) reproduce${thenOnly("it|this|that|locally|on|in|the (?:\\w+ )?(?:bug|issue|error|crash|failure|problem)")}
        ${NOW_AND_THEN} ${FAILS}|${FAILS} (?:${NOW_AND_THEN}|at random)`),
    ),
    unless: anyOf(NOT_A_HUNT, OUTSIDE_SOFTWARE),
    alongWith: WORK_ON_IT,
  },
  {
    name: "cause-of-occasional-fault",
    signal: "debugging",
    cue: /sometimes|randomly|occasionally|sporadically|every so|now and|in a while/,
    pattern: phrase(`${NOW_AND_THEN}|every (?:so often|now and then)|once in a while`),
    alongWith:
      /\b(?:(?:work|figure|find) out why|root cause|track (?:it |this |that )?down|investigate|diagnose)\b/,
  },
  {
    name: "works-only-here",
    signal: "debugging",
    cue: /locally|\b[oi]n (?:my|dev|local)/,
    pattern: phrase(`${WORKS} ${gap(2)}${HERE}|locally,? ${gap(3)}${WORKS}`),
    unless: NOT_A_HUNT,
    unlessAfter: WISHED_FOR,
    alongWith: new RegExp(
      `(?<!(?:not|n't|never) )\\b(?:${BREAKS} ${gap(4)}${ELSEWHERE}|${ELSEWHERE_NAME},? ${gap(3)}${BREAKS}|(?:but|yet|just|,) ?not ${ELSEWHERE})\\b|, not ${ELSEWHERE}\\b`,
    ),
  },
  {
    name: "fails-only-there",
    signal: "debugging",
    cue: new RegExp(
      `(?:only|not) .{0,40}${ELSEWHERE_NAME}|only .{0,40}deployed|(?:${ELSEWHERE_NAME}|deployed).{0,9} (?:only|not)`,
    ),
    pattern: phrase(
      `only (?:${BREAKS}|happens) ${ELSEWHERE}|(?:${BREAKS}|happens) (?:only ${ELSEWHERE}|${ELSEWHERE}(?: only|,? (?:but |and )?not ${HERE}))`,
    ),
    unless: NOT_A_HUNT,
    unlessAfter: anyOf(WISHED_FOR, /\bmake\b/),
  },
  {
    name: "why-slow",
    signal: "debugging",
    cue: /(?:why|how come|what|caus).{0,200}(?:slow|sluggish|laggy|\btak)/,
    pattern: phrase(
      oneOf(`
        (?:why(?:'?s| is| are| does| do| did| has| was)?|how come) (?:${OURS} ${gap(7)}${SLOW}|(?!you|u |are |is |do )${gap(4)}(?:so|this|suddenly) (?:\\w{1,8} )?${SLOW})
        what(?:'?s| is)? (?:mak(?:es|ing) ${OURS} ${gap(5)}${SLOW}|slow(?:s|ing) (?:down ${OURS}|${OURS} ${gap(3)}down))
        (?:cause of|causing) the (?:slowdown|slowness)`),
    ),
    unless: anyOf(NOT_A_HUNT, /\b(?:animation|transition|fade|comment)\b/, ABOUT_THE_AGENT),
  },
];

const USES = "(?:usages?|uses|places?|callers?|call ?sites?|references?|occurrences?|instances?)";
const CODEBASE = "(?:code ?base|repo|repository|monorepo)";
const THIS_PROJECT = `(?:(?:this|the|our|my) (?:whole |entire )?(?:${CODEBASE}|project)|${CODEBASE})`;
const LAID_OUT = "(?:structured|organi[sz]ed|laid out|put together|works?|fits? together)";
const EXPLAIN = oneOf(`
  explain(?: to me)?|describe|summari[sz]e|explore|map(?: out)?|understand|study|(?:walk|take|talk|guide) me through|show me around
  (?:(?:give me|i need|i want|can i get) )?(?:an? )?(?:[\\w-]{1,12} ){0,2}(?:overview|tour|walkthrough|rundown) of|tell me about
  onboard me (?:to|onto|on)|get (?:familiar with|to know|(?:me )?up to speed (?:on|with))|familiari[sz]e yourself with`);

const COUNT = "(?:two|three|four|five|six|[2-9]|several|some|a few|these|the following)";
const PARTS =
  "(?:tasks|things|changes|parts|pieces|fixes|jobs|chores|features|items|bugs|issues|workstreams)";

export const SCALE_RULES: readonly Wording[] = [
  {
    name: "find-every-use",
    signal: "search",
    cue: /(?:find|list|locate|me|map|down) (?:all|every)/,
    position: headsClause,
    pattern: phrase(
      `(?:find|list|locate|show me|map|track down) (?:all|every)(?: of)? ${qualifiers(2)}${USES}|find everywhere`,
    ),
    unless:
      /\breplace\b|\bin this (?:file|function|class)\b|\b(?:ec2|rds|running|cloud) instances\b|\bplaces (?:near|to (?:eat|visit|stay))\b/,
  },
  {
    name: "survey-codebase",
    signal: "search",
    cue: /whole|entire/,
    position: headsClause,
    pattern: phrase(
      `(?:audit|scan|search|map|map out|survey|explore|go through) (?:the|this|our) (?:whole|entire) ${CODEBASE}`,
    ),
    unless: /\breplace\b/,
  },
  {
    name: "explain-codebase",
    signal: "search",
    cue: /code ?base|repo(?:sitory)?\b|project\b/,
    position: headsClause,
    pattern: phrase(
      `${oneOf(`
        ${EXPLAIN} (?:the (?:overall )?(?:structure|layout|architecture) of )?${THIS_PROJECT}(?:(?:'s)? (?:structure|layout|architecture))?
        (?:(?:explain|tell me|show me|understand) how|how(?:'s| is| does)) ${THIS_PROJECT} (?:is )?${LAID_OUT}
        what does (?:this|the) ${CODEBASE} do`)}${thenOnly("(?:to|for) me|please|pls|first|briefly|in (?:detail|depth)|at a high level|like|as if|i'?m|and (?:how|what|its|tell|explain|give|summari[sz]e)")}`,
    ),
    unless: /\b(?:one|a single|a) (?:line|sentence)\b/,
  },
  {
    name: "independent-parts",
    signal: "parallel",
    cue: /independent|unrelated/,
    pattern: phrase(
      oneOf(`
        ${COUNT} (?:\\w{1,12},? )?(?:independent|unrelated) ${qualifiers(1)}${PARTS}
        ${PARTS} (?:that |which )?are (?:all |completely |fully )?(?:independent|unrelated)(?: (?:of|to) each other|(?=[,:]|$))`),
    ),
    unless: /\b(?:commits?|in parallel with)\b/,
  },
];
