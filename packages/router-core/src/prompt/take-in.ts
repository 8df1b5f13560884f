import type { Wrappers } from "../hosts/host-profile.ts";
import type { PromptContext } from "../model/prompt-context.ts";
import type { SplitPrompt } from "../model/split-prompt.ts";
import { keepBothEnds } from "./clip.ts";
import { type KindOdds, kindFrom, kindOdds } from "./kind.ts";
import { separateOwnWords } from "./own-words.ts";
import { oneOf } from "./patterns.ts";
import { acceptanceIn } from "./replies.ts";
import { unwrap, wrapperPatterns } from "./wrappers.ts";

export const MESSAGE_KINDS = ["task", "continuation", "command", "machine"] as const;
/** Only a `task` is routed. A `continuation` keeps the task before it; `machine` is text that a tool injected. */
export type MessageKind = (typeof MESSAGE_KINDS)[number];

/** A larger prompt passes unrouted. */
export const MAX_PROMPT_BYTES: number = 2 * 1024 * 1024;

/** A request stands at one end of a long message, so only this much of the two ends is sorted and matched. */
const MAX_SORTED_LENGTH = 32_000;

type Unroutable = "command" | "machine" | "empty" | "too-large" | "follow-up" | "plan-open";

/** Characters that were set aside, by cause. */
export interface Cut {
  readonly injected: number;
  readonly pasted: number;
  readonly middle: number;
}

export interface Message extends SplitPrompt {
  readonly kind: MessageKind;
  /** Why the message is not routed; null for a task that is. */
  readonly unroutable: Unroutable | null;
  readonly cut: Cut;
  /** It says that the last attempt failed. */
  readonly isStuck?: boolean;
  /** It would accept an offer, if one is open. */
  readonly accepts?: "yes" | "effort";
}

const SHELL_ESCAPE = /^!(?!important\b) ?[a-z.]/;
const SLASH = /^\/([a-z][\w:-]{0,63})(?:$|\s+([^\n]{0,200}))/i;

const SYSTEM_FOLDER = /^(?:tmp|etc|usr|var|opt|srv|mnt|home|bin|lib|proc)$/;
const USUAL_ROUTE =
  /^(?:admin|api|v\d|dashboard|health|healthz|metrics|graphql|sign-?(?:in|up)|register|account|cart|users|orders|products|webhooks?)$/;
/** People name their own commands for what they do. */
const NAMED_FOR_AN_ACTION = new RegExp(
  `(?:^|-)${oneOf(`
    add|analy[sz]e|ask|audit|brainstorm|build|check|clean|commit|create|debug|deploy|do|document|explain|find|fix
    generate|implement|investigate|lint|make|merge|plan|pr|push|refactor|release|research|review|run|ship|simplify
    summari[sz]e|test|translate|update|verify|work|write`)}(?:-|$)`,
);

const ADVERBS = "(?:(?:still|now|just|always|never|sometimes|also|only|often|no longer|\\w{2,12}ly) ){0,2}";
/** No argument begins like this. A verb with a subject after it asks a question instead: `/btw is this safe`. */
const PREDICATE = new RegExp(
  `^${ADVERBS}${oneOf(`
    (?:is|are|was|has|does|did|can|could|will|should|must)(?:n'?t|not|'t)?(?! (?:this|it|there|that|i|we|you|they|my|our)\\b)
    won'?t|needs|lets|allows|keeps|takes|gives|throws|fails|hangs|shows|seems|looks|sends|serves|accepts|exposes|responds
    (?:returns|redirects|renders|loads|leaks|crashes|breaks|freezes)(?! (?:in|of)\\b)|times out|stopped|broke|[45]\\d\\ds
    (?:endpoint|route|page|handler|url|path|folder|directory) \\S+`)}(?![\\w'])`,
);
/** These may also be a command's arguments: `/fix tests in the parser`, `/review 404`. */
const LIKELY_PREDICATE = new RegExp(
  `^${ADVERBS}${oneOf(`
    (?!(?:this|his|its|yes|does|is|was|has|status|previous|as)\\b)[a-z]{2,20}(?:[^s\\W]s|ed) \\S|[45]\\d\\d \\S|(?:and|or|vs) /|(?:->|→|=>)
    (?:not|broken|slow|blank|down|empty|missing|stuck|too|went|got|took|threw|gave)\\b|[a-z]{2,20}ing (?:an? |the |\\d)`)}`,
);

/** Whether a message is a command. `/admin lets anyone in` is not: there the slash opens a sentence's subject. */
function isCommand(text: string, hostCommand: RegExp): boolean {
  const slash = SLASH.exec(text);
  if (!slash) return SHELL_ESCAPE.test(text);
  const [, name = "", rest = ""] = slash.map((part) => part?.toLowerCase().replaceAll("’", "'"));
  if (rest === "" || name.includes(":")) return true;
  if (SYSTEM_FOLDER.test(name) || PREDICATE.test(rest)) return false;
  if (hostCommand.test(name) || NAMED_FOR_AN_ACTION.test(name)) return true;
  return !LIKELY_PREDICATE.test(rest) && !(USUAL_ROUTE.test(name) && rest.split(" ").length > 2);
}

const SHORTEST_TEMPLATE = 500;

const ROLE_BRIEFING = /^(?:#{1,2} [^\n]{0,60}\s{1,4})?You are (?:an?|the|[a-z]{2,20}ing) /;
const ARGUMENTS_SECTION = /^## User Input\s{1,4}```/m;

/**
 * A command, a skill or one agent's brief to another is a long document that has a title and sections, quotes its
 * arguments, or casts a role. People seldom type one.
 */
function isExpandedTemplate(text: string): boolean {
  if (text.length <= SHORTEST_TEMPLATE) return false;
  const hasSections = /^(?:#{1,2} |---\r?\n)/.test(text) && /\n#{2,3} \S/.test(text);
  return hasSections || ROLE_BRIEFING.test(text) || ARGUMENTS_SECTION.test(text.slice(0, SHORTEST_TEMPLATE));
}

const COLOUR_CODE = new RegExp(`${String.fromCharCode(0x1b)}\\[[\\d;]{0,40}m`, "g");
const MAY_BE_UNREADABLE = /[^\t\r\n -~\xa0-\u200a\u200c-\ud7ff\ue000-\ufefe\uff00-\uffff]/;

/** Dropping NUL, where other control characters become spaces, lets the screen see a key in misread UTF-16. */
function readable(text: string): string {
  if (!MAY_BE_UNREADABLE.test(text)) return text.trim();
  return text
    .toWellFormed()
    .replace(COLOUR_CODE, "")
    .replace(/[\0\u200b\ufeff]/g, "")
    .replace(/[^\t\r\n -~\xa0-\uffff]/g, " ")
    .trim();
}

export function isTooLarge(prompt: string): boolean {
  // A UTF-16 unit takes one to three bytes, so most prompts need not be encoded.
  if (3 * prompt.length <= MAX_PROMPT_BYTES) return false;
  return prompt.length > MAX_PROMPT_BYTES || new TextEncoder().encode(prompt).length > MAX_PROMPT_BYTES;
}

function unread(kind: MessageKind, unroutable: Unroutable, injected = 0): Message {
  return { kind, unroutable, own: "", pasted: "", cut: { injected, pasted: 0, middle: 0 } };
}

/** Rules find a message's structure and the person's own words. Whether those start a task is learned. */
export function takeIn(
  prompt: string,
  { origin, isPlanOpen = false, isFirst = false }: PromptContext = {},
  wrappers?: Wrappers,
  oddsOf: (message: SplitPrompt) => KindOdds = kindOdds,
): Message {
  if (origin && origin !== "person") return unread(origin, origin);
  if (isTooLarge(prompt)) return unread("task", "too-large");
  const whole = prompt.trim();
  const patterns = wrapperPatterns(wrappers);
  const { commandTag, commandName, machineOpening } = patterns;
  const { text, pastes, injected } = unwrap(whole, patterns);
  const isMachine =
    (text === "" && injected > 0) ||
    (!origin && isExpandedTemplate(text)) ||
    machineOpening.test(whole) ||
    machineOpening.test(text);
  if (isMachine) return unread("machine", "machine", whole.length);
  // Whatever the origin: some hosts do not mark a command.
  if (commandTag.test(text) || isCommand(text, commandName)) return unread("command", "command", injected);

  const ends = keepBothEnds(text, MAX_SORTED_LENGTH, "\n");
  const parts = separateOwnWords(readable(ends), readable(keepBothEnds(pastes, MAX_SORTED_LENGTH, "\n")));
  const { own, pasted } = parts;
  if (own === "" && pasted === "") return unread("continuation", "empty");
  const cut = { injected, pasted: pasted.length, middle: text.length - ends.length };
  const accepts = pasted === "" ? acceptanceIn(own) : undefined;
  // A slash that opens no command names the message's own subject, as in `/feed keeps loading`.
  const learned = accepts ? "continuation" : kindFrom(oddsOf(parts), isFirst || SLASH.test(text));
  const unroutable = isPlanOpen ? "plan-open" : learned === "task" ? null : "follow-up";
  if (!unroutable) return { own, pasted, kind: "task", unroutable, cut };
  return { own, pasted, kind: "continuation", unroutable, cut, isStuck: learned === "stuck", accepts };
}
