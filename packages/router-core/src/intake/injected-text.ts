const WRAPPERS = [
  "[a-z][a-z_-]{0,30}[_-](?:notification|reminder|event|activity|diagnostics)",
  "system[_-]instructions?",
  "local-command-(?:stdout|stderr|caveat)",
  "bash-(?:input|stdout|stderr)",
  "user-prompt-submit-hook",
  "teammate-message",
  "ide_(?:opened_file|selection)",
  "environment_(?:context|details)",
  "user_(?:instructions|shell_command)",
  "additional_data",
  "attached_files",
  "turn_aborted",
];
const OPENING_TAG = new RegExp(`<(${WRAPPERS.join("|")})(?: [^<>\\n]{0,200})?>`, "g");

/** Messages that hosts write in the person's place, without a wrapper. */
const MACHINE_OPENING = new RegExp(
  `^(?:${[
    "\\[Request interrupted",
    "\\[Image: (?:source|original)",
    "\\[SYSTEM (?:NOTIFICATION|MESSAGE|DIRECTIVE|REMINDER)",
    "This session is being continued from a previous conversation",
    "Caveat: The messages below were generated",
    "(?:Stop|SubagentStop|PreToolUse|PostToolUse|UserPromptSubmit|SessionStart)\\S{0,40} hook (?:feedback|error|blocking|success|additional context)",
    // A notification is followed by a line of the host's, outside the tag.
    "<task-notification>[^]*</task-notification>\\s+(?:Read the output|Full transcript)",
    "Background (?:agent|command|bash) [^\\n]{1,200} (?:finished|completed|has new output)[.: ]",
    "Your previous response was cut off",
    "Plan mode is active\\. The user",
    "Implement the following plan:\\s+#",
    "# /[a-z]",
    "Base directory for this skill:",
    "# AGENTS\\.md instructions",
    "Tool loaded\\.$",
  ].join("|")})`,
);

const SHORTEST_TEMPLATE = 500;

export const hasMachineOpening = (text: string): boolean => MACHINE_OPENING.test(text);

/** A command or a skill, once expanded, is a long document with a title and sections. People seldom type one. */
export function isExpandedTemplate(text: string): boolean {
  return text.length > SHORTEST_TEMPLATE && /^(?:#{1,2} |---\r?\n)/.test(text) && /\n#{2,3} \S/.test(text);
}

/** Removes the blocks that tools wrap around their own text. A tag that is only mentioned stays. */
export function stripInjectedBlocks(text: string): string {
  const neverClosed = new Set<string>();
  let kept = "";
  let position = 0;
  for (const { 0: opening, 1: name = "", index } of text.matchAll(OPENING_TAG)) {
    if (index < position || neverClosed.has(name)) continue;
    const closing = `</${name}>`;
    const end = text.indexOf(closing, index + opening.length);
    if (end >= 0) {
      kept += text.slice(position, index);
      position = end + closing.length;
    } else if (index === 0 && text[opening.length] !== " ") {
      return "";
    } else {
      // Remembering the miss keeps the scan linear.
      neverClosed.add(name);
    }
  }
  return (kept + text.slice(position)).trim();
}
