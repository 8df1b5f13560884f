import type { HostProfile } from "./host-profile.ts";

/** OMP (oh-my-pi). */
export const OMP: HostProfile = {
  name: "OMP",
  tools: {
    bash: { does: "shell", command: "command" },
    edit: { does: "edit", paths: ["path", "rename"] },
    write: { does: "edit", paths: ["path"] },
    ast_edit: { does: "edit" },
    read: { does: "read", paths: ["path"] },
    grep: { does: "read" },
    glob: { does: "read" },
    find: { does: "read" },
    ast_grep: { does: "read" },
    todo: { does: "plan" },
    task: { does: "delegate" },
  },
  router: {
    product: "Cockpit",
    command: "/cockpit",
    gateCommand: "/jev-gate",
    scout: "the `scout` agent",
    worker: "a `task` agent",
    architect: "the `cockpit-architect` agent",
    refusal: "Cockpit router: the architect was not admitted",
    adviser: "the architect",
    smallModel: "OMP's @smol model",
    strongModel: "OMP's @slow model",
    moreEffort: "a higher thinking level",
    names: { opus: "architect", "opus-is-main": "slow-is-main", haiku: "host" },
    startFresh: "/new",
    settings: "in cockpit.json",
    remedies: {
      not_installed:
        "For Jev, set jevApiKey in cockpit.json. Otherwise put NobodyWho's `decision` program on PATH, or use builtin.",
      missing_key: "Set jevApiKey, or jevBaseUrl for a local server, in cockpit.json.",
      jev_unavailable:
        "`decision` has no Jev key or no network. Check its key file, or set jevApiKey to go without it.",
      jev_disabled:
        "Jev is switched off in `decision`. Set routerConfigDir to a folder in which it is on, or jevApiKey to go without it.",
      options_unclear: "Nothing is sent until cockpit.json is mended. Then start a new session.",
    },
  },
};
