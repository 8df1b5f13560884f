import type { GateHostProfile } from "./profile.ts";

const SET_KEY = "with /plugin configure cockpit@evenhand";

/** Claude Code, with the Cockpit plugin. */
export const CLAUDE_CODE_GATE_PROFILE: GateHostProfile = {
  name: "Claude Code",
  tools: {
    Edit: { does: "edit", paths: ["file_path"] },
    Write: { does: "edit", paths: ["file_path"] },
    NotebookEdit: { does: "edit", paths: ["notebook_path"] },
    Bash: {
      does: "shell",
      command: "command",
      harmlessInputs: ["description", "timeout", "run_in_background"],
    },
    Monitor: { does: "shell", command: "command", harmlessInputs: ["description", "timeout_ms"] },
    // Its command is not named, since it must not be read as a POSIX shell's.
    PowerShell: { does: "shell" },
    Read: { does: "read" },
    Grep: { does: "read" },
    Glob: { does: "read" },
    LSP: { does: "read" },
    WebFetch: { does: "read" },
    WebSearch: { does: "read" },
    TodoWrite: { does: "plan" },
    TaskCreate: { does: "plan" },
    TaskUpdate: { does: "plan" },
    EnterPlanMode: { does: "plan" },
    ExitPlanMode: { does: "plan" },
    Agent: { does: "delegate" },
  },
  gate: {
    command: "/jev-gate",
    judgeTool: "mcp__cockpit__jev-judge",
    configName: "jev-gate.json, over Cockpit's options",
    runsCallsInTurn: true,
    namedTools: ["Edit", "Write", "Bash"],
    wideExamples: ["Skill", "Workflow", "MCP tools"],
    notGuarded: {
      core: "Skill, Workflow, MCP and other tools, which can also change files; reads; plans and memory",
      changes:
        "reads, shell commands that provably only read, plans, memory and starting a subagent, which has a gate of its own",
      wide: "reads, plans, memory and starting a subagent, which has a gate of its own",
    },
    freeTools: [
      ...["AskUserQuestion", "SendUserMessage", "WrapUp", "Yield", "NoReplyNeeded", "MarkChapter"],
      ...["SubagentHandback", "StructuredOutput", "ReportFindings", "EndConversation"],
      ...["TaskGet", "TaskList", "TaskOutput", "TaskStop", "GetTask", "GetGoal", "Poll", "CronList"],
      ...["ToolSearch", "ListAgents", "ListSkills", "ReadNotifications", "WaitForMcpServers"],
      ...["ListMcpResourcesTool", "ReadMcpResourceTool", "ReadMcpResourceDirTool"],
    ],
    // A worktree is a change, and a remote agent is out of the gate's reach.
    freeWithout: { Agent: "isolation" },
    notes: {
      path: String.raw`[\\/]\.claude[\\/](?:plans|projects[\\/][^\\/]+[\\/]memory)[\\/][^\\/]+\.md$`,
      writeTools: ["Write", "Edit"],
    },
    failures: {
      host_too_old:
        "Nothing is sent: a judge on a server needs Claude Code 2.1.358 or later. Update it, or run /jev-gate provider host.",
      project_sets_network:
        "Nothing is sent: the project's settings set a proxy or a TLS variable. Move it to your own settings, or run /jev-gate provider host.",
    },
    remedies: {
      missingKey: `Set jevApiKey ${SET_KEY}.`,
      refusedKey: `Check jevApiKey ${SET_KEY}. It goes only to the service that jevProvider and jevBaseUrl name.`,
    },
  },
};
