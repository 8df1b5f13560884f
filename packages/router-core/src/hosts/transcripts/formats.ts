import { CLAUDE_CODE_TRANSCRIPTS } from "./claude-code.ts";
import { CODEX_TRANSCRIPTS } from "./codex.ts";
import type { TranscriptFormat } from "./entry.ts";
import { OMP_TRANSCRIPTS } from "./omp.ts";

export const TRANSCRIPT_FORMATS: readonly TranscriptFormat[] = [
  CLAUDE_CODE_TRANSCRIPTS,
  OMP_TRANSCRIPTS,
  CODEX_TRANSCRIPTS,
];
