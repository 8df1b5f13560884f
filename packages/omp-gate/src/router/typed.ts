import type { Sender } from "@evenhand/router-core";

/** Enough for the messages that a person queues during one turn. */
const KEPT = 16;

/** What the person typed. OMP does not say whether a prompt is theirs, a plugin's or its own. */
interface Typed {
  /** Before each key, with the text in the editor. A follow-up is sent with no `input` event. */
  onKey(draft: string): void;
  onInput(text: string): void;
  senderOf(text: string): Sender;
}

/** Queued messages arrive joined by a blank line, and `/plan WORDS` sends its words alone. */
function holds(prompt: string, typed: string): boolean {
  if (typed.startsWith("/") && typed.endsWith(` ${prompt}`)) return true;
  // Deleting a draft leaves its first character as the last that was seen of it.
  return typed.length > 1 && `\n${prompt.trim()}\n`.includes(`\n${typed}\n`);
}

export function createTyped(launchArguments: readonly string[]): Typed {
  let texts = [...launchArguments];
  let draft = "";
  /** The person has sent a message, which another plugin may yet rewrite. */
  let isPromptDue = false;
  const keep = (text: string): void => {
    if (text.trim()) texts = [...texts.slice(-KEPT), text.trim()];
  };
  return {
    onKey(text) {
      if (text === "") keep(draft);
      draft = text;
    },
    onInput(text) {
      isPromptDue = !/^[/!$]/.test(text);
      keep(text);
    },
    senderOf(text) {
      const isTyped = isPromptDue || [draft.trim(), ...texts].some((typed) => holds(text, typed));
      isPromptDue = false;
      return isTyped ? "terminal" : "other";
    },
  };
}
