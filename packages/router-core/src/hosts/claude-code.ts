import type { HostProfile } from "./host-profile.ts";

/** Claude Code, with the Cockpit plugin. */
export const CLAUDE_CODE: HostProfile = {
  name: "Claude Code",
  fixesEffortPerTurn: true,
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
};
