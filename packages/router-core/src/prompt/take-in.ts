import type { Wrappers } from "../hosts/host-profile.ts";
import type { PromptContext } from "../model/prompt-context.ts";
import type { SplitPrompt } from "../model/split-prompt.ts";
import { keepBothEnds } from "./clip.ts";
import { type Cue, cuesOf } from "./cues.ts";
import { isExpandedTemplate, unwrap } from "./injected-text.ts";
import { type KindOdds, kindFrom, kindOdds } from "./kind.ts";
import { separateOwnWords } from "./own-words.ts";
import { acceptanceIn } from "./replies.ts";
import { isCommand, opensWithRoute } from "./slash-command.ts";
import { wrapperPatterns } from "./wrapper-patterns.ts";

export const MESSAGE_KINDS = ["task", "continuation", "command", "machine"] as const;
/** Only a `task` is routed. A `continuation` keeps the task before it; `machine` is text that a tool injected. */
export type MessageKind = (typeof MESSAGE_KINDS)[number];

/** A larger prompt passes unrouted. */
export const MAX_PROMPT_BYTES: number = 2 * 1024 * 1024;

/** A request stands at one end of a long message, so only this much of the two ends is sorted and matched. */
const MAX_SORTED_LENGTH = 32_000;

export const UNROUTABLE = ["command", "machine", "empty", "too-large", "follow-up", "plan-open"] as const;
type Unroutable = (typeof UNROUTABLE)[number];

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

const COLOUR_CODE = new RegExp(`${String.fromCharCode(0x1b)}\\[[\\d;]{0,40}m`, "g");

/** Dropping NUL, where other control characters become spaces, lets the screen see a key in misread UTF-16. */
const readable = (text: string): string =>
  text
    .toWellFormed()
    .replace(COLOUR_CODE, "")
    .replace(/[\0\u200b\ufeff]/g, "")
    .replace(/[^\t\r\n -~\xa0-\uffff]/g, " ")
    .trim();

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
  oddsOf: (cues: readonly Cue[]) => KindOdds = kindOdds,
): Message {
  if (origin && origin !== "person") return unread(origin, origin);
  if (isTooLarge(prompt)) return unread("task", "too-large");
  const whole = prompt.trim();
  const patterns = wrapperPatterns(wrappers);
  const { commandTag, commandName, machineOpening } = patterns;
  const { text, pastes, injected } = unwrap(whole, patterns);
  const isTemplate = !origin && isExpandedTemplate(text);
  if (
    (text === "" && injected > 0) ||
    isTemplate ||
    [...new Set([whole, text])].some((each) => machineOpening.test(each))
  )
    return unread("machine", "machine", whole.length);
  // Whatever the origin: some hosts do not mark a command.
  if (commandTag.test(text) || isCommand(text, commandName)) return unread("command", "command", injected);

  const ends = keepBothEnds(text, MAX_SORTED_LENGTH, "\n");
  const parts = separateOwnWords(readable(ends), readable(keepBothEnds(pastes, MAX_SORTED_LENGTH, "\n")));
  if (parts.own === "" && parts.pasted === "") return unread("continuation", "empty");
  const cut = { injected, pasted: parts.pasted.length, middle: text.length - ends.length };
  const accepts = parts.pasted === "" ? acceptanceIn(parts.own) : undefined;
  const standsAlone = isFirst || opensWithRoute(text);
  const learned = accepts ? "continuation" : kindFrom(oddsOf(cuesOf(parts)), standsAlone);
  const unroutable = isPlanOpen ? "plan-open" : learned === "task" ? null : "follow-up";
  if (!unroutable) return { ...parts, kind: "task", unroutable, cut };
  return { ...parts, kind: "continuation", unroutable, cut, isStuck: learned === "stuck", accepts };
}
