// The words that the config, the judge tool and the receipts share. Each is stored, so none may be renamed.

/** In the order in which they are offered. */
export const MODES = ["protect", "off", "observe", "guide", "enforce"] as const;
export const FALLBACKS = ["continue", "block"] as const;
export const SCOPES = ["changes", "core", "wide"] as const;

/** How much the gate does. */
export type Mode = (typeof MODES)[number];
/** Whether work goes on when the judge cannot be asked. */
export type Fallback = (typeof FALLBACKS)[number];
/**
 * Which calls `enforce` holds until the turn has a judgment. `core` is the tools that edit files or run commands, `wide`
 * every call not known to be read-only, and `changes` the same, less shell commands that provably only read.
 */
export type Scope = (typeof SCOPES)[number];

/** Whether the mode asks the judge about each prompt, and offers the agent the judge tool. */
export const judgesPrompts = (mode: Mode): boolean => mode !== "off" && mode !== "protect";
/** Whether the mode asks the person before a loss or a broken rule. */
export const protects = (mode: Mode): boolean => mode === "protect" || mode === "enforce";
export const looksAtCalls = (mode: Mode): boolean => protects(mode) || mode === "observe";

export const CHECKPOINTS = [
  "problem_framing",
  "approach_selection",
  "candidate_filtering",
  "evidence_sufficiency",
  "risk",
  "verification_scope",
  "delivery_readiness",
  "other",
  // Older names, which stored receipts use.
  "architecture",
  "implementation_path",
  "test_coverage",
  "delivery_preflight",
] as const;
export const KINDS = ["choice", "bool", "score"] as const;
export const YES_NO = ["yes", "no"] as const;
export const MAX_LABEL_LENGTH = 120;
export const MAX_ID_LENGTH = 128;

export const DECISION_MODES = ["direct_action", "compare_options", "clarify_user"] as const;
export const VERIFICATION_DEPTHS = ["light", "targeted", "broad"] as const;

export const DISPOSITIONS = ["judged", "direct_continue", "degraded_continue", "user_allowed"] as const;
export const HOLD_REASONS = [
  "no_disposition",
  "said_no",
  "judgment_running",
  "degraded",
  "config_damaged",
] as const;

/** Why a turn's guarded calls may pass. */
export type Disposition = (typeof DISPOSITIONS)[number];
/** Why a guarded call is held. */
export type HoldReason = (typeof HOLD_REASONS)[number];
