export type { CommandPorts, CommandReply, ConfigStore, Dialogs } from "./commands/ports.ts";
export { completeGateCommand } from "./commands/words.ts";
export type { GateConfig, JudgeProvider, LoadedConfig } from "./config/config.ts";
export { DEFAULT_CONFIG, damagedConfig, readConfig, ruleForConfig } from "./config/config.ts";
export type { ReviewedCall } from "./gate/calls.ts";
export { refusalOnFailure } from "./gate/on-failure.ts";
export type { AgentCall } from "./gate/pending-call.ts";
export type { GatePorts } from "./gate/ports.ts";
export type { PromptOptions, PromptOutcome } from "./gate/prompts.ts";
export type { CallVerdict, ReviewOptions } from "./gate/protect.ts";
export type { JudgmentCall, JudgmentResult } from "./gate/run-judgment.ts";
export type { GateEffect, GateEvent, GateState } from "./gate/state.ts";
export { transition } from "./gate/transition.ts";
export type { Gate, OpenGateOptions } from "./gate.ts";
export { CLAUDE_CODE_GATE_PROFILE } from "./hosts/claude-code.ts";
export { OMP_GATE_PROFILE } from "./hosts/omp.ts";
export type { GateHostProfile, HostTool } from "./hosts/profile.ts";
export type { SharedPreflightReply, SharedPreflightRequest } from "./judge/shared-preflight.ts";
export type { Workspace } from "./loss/workspace.ts";
export type { ToolCall } from "./model/tool-call.ts";
export type { Fallback, Mode, Scope } from "./model/words.ts";
export { judgesPrompts } from "./model/words.ts";
export { openGate } from "./open-gate.ts";
export type {
  CheckpointReceipt,
  GuardReceipt,
  JudgmentReceipt,
  PreflightReceipt,
  Receipt,
} from "./receipts/receipts.ts";
export { receiptFormat } from "./receipts/receipts.ts";
export type { StoredEntry } from "./receipts/stored-receipts.ts";
export type { CodeRule, PendingCall, Rule } from "./rules/rule.ts";
export { defineRule } from "./rules/rule.ts";
