import type { GateHostProfile } from "./profile.ts";

/** OMP (oh-my-pi). */
export const OMP_GATE_PROFILE: GateHostProfile = {
  name: "OMP",
  tools: {
    edit: { does: "edit", paths: ["path", "paths", "rename"] },
    write: { does: "edit", paths: ["path"] },
    bash: {
      does: "shell",
      command: "command",
      cwd: "cwd",
      // `i` is the intent that OMP adds to every tool.
      harmlessInputs: ["cwd", "timeout", "i"],
      rewrites: "(?:skill|agent|artifact|plan|memory|rule|attachment)://|local:/",
    },
    ast_edit: { does: "edit", paths: ["paths"] },
    read: { does: "read", paths: ["path"] },
    grep: { does: "read" },
    glob: { does: "read" },
    find: { does: "read" },
    ast_grep: { does: "read" },
    web_search: { does: "read" },
    recall: { does: "read" },
    todo: { does: "plan" },
    task: { does: "delegate" },
  },
  gate: {
    command: "/jev-gate",
    judgeTool: "jev-judge",
    configName: "jev-gate.json",
    namedTools: ["edit", "write", "bash"],
    wideExamples: ["eval", "hub", "task", "MCP tools"],
    notGuarded: {
      core: "eval, hub, task, lsp, debug, MCP and other tools, which can also change files (scope changes guards them); reads; plan notes",
      changes: "reads, shell commands that provably only read, read-only devices and plan notes",
      wide: "reads, read-only devices and plan notes",
    },
    freeTools: ["reflect", "ask", "think", "wait", "yield", "checkpoint"],
    freeActions: {
      fields: ["action", "op"],
      tools: {
        lsp: "^(?:diagnostics|(?:type_)?definition|implementation|references|hover|symbols|status|capabilities)$",
        debug:
          "^(?:output|threads|stack_trace|scopes|variables|disassemble|read_memory|loaded_sources|modules|sessions)$",
        hub: "^(?:wait|inbox|list|jobs|cancel|ps|logs|describe)$",
        github: "^(?:repo_view|file_read|search_\\w+|run_watch)$",
      },
    },
    aroundPaths: "^[\\[\"']|(?:#[\\dA-Fa-f]{4})?[\\]\"']$|#[\\dA-Fa-f]{4}$",
    notes: {
      path: "^(?:local://|\\[local://[^#\\]]+(?:#[\\dA-Fa-f]{4})?\\]$)",
      writeTools: ["write"],
      patchTool: {
        name: "edit",
        edits: { field: "edits", paths: ["path", "rename"] },
        textFields: ["input", "_input"],
        target: "^[ \\t\\uFEFF]*(?:\\[|¶+|\\*\\*\\* \\w+ File: )(.*)",
        move: "^[ \\t]*(?:MV\\b|\\*\\*\\* Move(?: to:)?)(.*)",
        deletion: "^[ \\t]*(?:REM[ \\t\\r]*$|\\*\\*\\* Delete File: )",
      },
    },
    devices: {
      tool: "write",
      pathField: "path",
      path: "^xd://([^/?#]+)$",
      inputField: "content",
      // Once `ast_edit` has staged a change, OMP accepts nothing but one of these writes, and ends the run without it.
      // The staging is what the gate guards.
      alwaysFree: ["resolve", "reject", "propose"],
    },
    remedies: {
      missingKey: "Set TYPESAFE_API_KEY or run /login typesafe.",
      refusedKey: "Check TYPESAFE_API_KEY, or run /login typesafe.",
    },
    keyRemedies: {
      openrouter: "It is OMP's key for OpenRouter: set OPENROUTER_API_KEY.",
      vercel: "It is OMP's key for Vercel's AI Gateway: set AI_GATEWAY_API_KEY.",
      custom: "Set it in EVENHAND_API_KEY.",
      chat: "Set it in EVENHAND_API_KEY.",
    },
  },
};
