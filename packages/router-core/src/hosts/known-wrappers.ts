// The marks of the text that hosts inject. They apply in every host, since one tool often relays another's text.
import type { Wrappers } from "./host-profile.ts";

const COMMON: Wrappers = {
  injected: [
    "[a-z][a-z_-]{0,30}[_-](?:notification|reminder|event|activity|diagnostics)",
    "system[_-](?:instructions?|notice|note|interrupt|injection|directive|warning)",
  ],
  openings: ["\\[SYSTEM (?:NOTIFICATION|MESSAGE|DIRECTIVE|REMINDER)"],
};

const CLAUDE_CODE: Wrappers = {
  pasted: ["pasted_content"],
  injected: [
    "local-command-(?:stdout|stderr|caveat)",
    "bash-(?:input|stdout|stderr|exit-code)",
    "user-prompt-submit-hook",
    "(?:teammate|cross-session|agent|peer|coordinator)-message",
    "ide_[a-z_]{1,30}",
    "terminal(?= name=)",
    "browser(?:_instruction|(?= tabGroupId=))",
    "channel(?= source=)",
    "scheduled-task(?= name=)",
    "persisted-output",
    "user-memory-input",
  ],
  commands: ["command-(?:name|message)"],
  commandNames: [
    "agents|btw|clear|compact|config|context|effort|goal|help|init|loop|mcp|memory|model|plugin|rename|resume|schedule",
  ],
  openings: [
    "(?:Another Claude session|A peer session|The coordinator|The \\S{1,80} plugin) sent a message(?: while you were working)?:",
    "Activity was observed in the bound conversation",
    "A session-scoped Stop hook is now active",
    "\\[Request interrupted",
    "\\[Your previous response had no visible output",
    "Unknown (?:skill|command): \\S+$",
    "Please analyze this codebase and create a CLAUDE\\.md file, which",
    "\\[Image: (?:source|original)",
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
    "Tool loaded\\.$",
  ],
};

const CODEX: Wrappers = {
  injected: [
    "(?:environment|codex_internal)_context",
    "user_(?:instructions|shell_command|action)",
    "turn_aborted",
    "recommended_plugins",
    "collaboration_mode",
    "skill(?=>\\s{0,9}<name>)",
  ],
  requestHeadings: ["## My request(?: for Codex)?:"],
  openings: [
    "# AGENTS\\.md instructions",
    "Another language model started to solve this problem",
    "Generate a file named AGENTS\\.md that serves",
  ],
};

const OMP: Wrappers = {
  injected: [
    "irc",
    "advisory",
    "(?:todo|goal|memory|primary|dir|project|active-repo)[_-]context",
    "context-window-rollover",
    "file(?= (?:path|name)=)",
  ],
  openings: ["Current interruptible wait interrupted: IRC message"],
};

/** Cursor and Cline. */
const EDITORS: Wrappers = { injected: ["environment_details", "additional_data", "attached_files"] };

export const KNOWN_WRAPPERS: readonly Wrappers[] = [COMMON, CLAUDE_CODE, CODEX, OMP, EDITORS];
