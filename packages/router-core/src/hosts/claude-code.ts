import type { HostProfile } from "./host-profile.ts";

/** Claude Code, with the Cockpit plugin. */
export const CLAUDE_CODE: HostProfile = {
  name: "Claude Code",
  tools: {
    Bash: { does: "shell", command: "command" },
    PowerShell: { does: "shell", command: "command" },
    Edit: { does: "edit", paths: ["file_path"] },
    Write: { does: "edit", paths: ["file_path"] },
    NotebookEdit: { does: "edit", paths: ["notebook_path"] },
    MultiEdit: { does: "edit", paths: ["file_path"] },
    Read: { does: "read" },
    Grep: { does: "read" },
    Glob: { does: "read" },
    LS: { does: "read" },
    LSP: { does: "read" },
    Agent: { does: "delegate" },
    Task: { does: "delegate" },
  },
  router: {
    product: "Cockpit",
    command: "/cockpit",
    gateCommand: "/jev-gate",
    scout: "the Explore subagent, with model haiku,",
    worker: "a general-purpose subagent, with model sonnet",
    architect: "the cockpit:architect subagent",
    adviser: "Opus",
    smallModel: "Haiku",
    startFresh: "/clear",
    settings: "with /plugin configure cockpit@evenhand",
    remedies: {
      not_installed:
        "For Jev, set jevApiKey with /plugin configure cockpit@evenhand. Otherwise put NobodyWho's `decision` program on PATH, or use builtin.",
      missing_key:
        "Set jevApiKey with /plugin configure cockpit@evenhand or, for a local server, jevBaseUrl among Cockpit's options in ~/.claude/settings.json.",
      jev_unavailable:
        "`decision` has no Jev key or no network. Check its key file, or set jevApiKey to go without it.",
      jev_disabled:
        "Jev is switched off in `decision`. Set routerConfigDir to a folder in which it is on, or jevApiKey to go without it.",
      host_too_old:
        "Nothing is sent: direct Jev needs Claude Code 2.1.358 or later. Update it, or go through `decision`.",
    },
  },
  wrappers: {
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
  },
};
