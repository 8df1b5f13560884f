import { CLAUDE_CODE } from "./claude-code.ts";
import type { HostProfile } from "./host-profile.ts";

/** The host whose advice the command line shows, and whose prompts `history` reads. */
export const COMMAND_LINE_HOST: HostProfile = CLAUDE_CODE;

/** Where that host keeps the prompts that the person typed. */
export const DEFAULT_PROMPT_HISTORY = "~/.claude/history.jsonl";

/** Whose transcripts `report` reads. It stands apart from their formats, so that the help loads none of them. */
export const TRANSCRIPT_HOSTS = "Claude Code, OMP or Codex";
