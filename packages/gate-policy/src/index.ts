export type { Disposition, GateEffect, GateEvent, GateState, Hold, Turn } from "./checkpoint.ts";
export { CLOSED, holdOn, transition } from "./checkpoint.ts";
export type { SettingsPorts, SettingsResult } from "./choose-settings.ts";
export { chooseSettings } from "./choose-settings.ts";
export type { GateCommand } from "./command.ts";
export {
  completeGateCommand,
  FALLBACK_DESCRIPTIONS,
  MODE_DESCRIPTIONS,
  parseGateCommand,
  USAGE,
} from "./command.ts";
export type { Fallback, GateConfig, LoadedConfig, Mode, Scope } from "./config.ts";
export { DEFAULT_CONFIG, damagedConfig, readConfig, rewriteConfig } from "./config.ts";
export type { Failure } from "./failure.ts";
export type { CallVerdict, Gate, GateOptions } from "./gate.ts";
export { createGate } from "./gate.ts";
export type { ToolCall } from "./guarded-calls.ts";
export { isGuarded, JUDGE_TOOL } from "./guarded-calls.ts";
export { JUDGE_PARAMETERS } from "./judgment.ts";
export type { Signals } from "./preflight.ts";
export type { PromptOptions, PromptOutcome } from "./prompts.ts";
export type {
  CheckpointReceipt,
  GuardReceipt,
  JudgmentReceipt,
  PreflightReceipt,
  Receipt,
} from "./receipts.ts";
export { receiptFormat } from "./receipts.ts";
export type { JudgmentCall, JudgmentResult } from "./run-judgment.ts";
export type { GateHost } from "./runtime.ts";
export type { JudgeService } from "./service.ts";
export { createJudgeService } from "./service.ts";
export { JUDGE_DESCRIPTION } from "./text/policy.ts";
export { receiptTable } from "./text/receipt-table.ts";
export { describeStatus } from "./text/status.ts";
