import type { HostProfile } from "./host-profile.ts";
import { NEUTRAL_HOST } from "./neutral.ts";

/** Codex, as its transcripts are read, where every way to run a command is `shell`. */
export const CODEX: HostProfile = {
  name: "Codex",
  tools: {
    shell: { does: "shell", command: "command" },
    apply_patch: { does: "edit", paths: ["path"] },
    read_file: { does: "read", paths: ["file_path"] },
    list_dir: { does: "read" },
    grep_files: { does: "read" },
    update_plan: { does: "plan" },
    spawn_agent: { does: "delegate" },
  },
  router: NEUTRAL_HOST.router,
};
