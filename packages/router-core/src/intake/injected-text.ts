const WRAPPERS = [
  "task-notification",
  "system-reminder",
  "system[_-]instructions?",
  "system[_-]notification",
  "local-command-(?:stdout|stderr|caveat)",
  "bash-(?:input|stdout|stderr|notification)",
  "user-prompt-submit-hook",
  "teammate-message",
  "subagent_notification",
  "ide_(?:opened_file|selection|diagnostics)",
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
    "\\[SYSTEM\\b",
    "This session is being continued from a previous conversation",
    "Caveat: The messages below were generated",
    "(?:Stop|SubagentStop|PreToolUse|PostToolUse|UserPromptSubmit)\\S{0,40} hook (?:feedback|error|blocking)",
    "Base directory for this skill:",
    "# AGENTS\\.md instructions",
    "Tool loaded\\.$",
  ].join("|")})`,
);

export const hasMachineOpening = (text: string): boolean => MACHINE_OPENING.test(text);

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
    } else if (index === 0) {
      return "";
    } else {
      // Remembering the miss keeps the scan linear.
      neverClosed.add(name);
    }
  }
  return (kept + text.slice(position)).trim();
}
