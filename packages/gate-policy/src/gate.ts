import type { Clock } from "@evenhand/jev-client/timing";
import type { SavedHistory } from "@evenhand/ledger";
import type { CommandPorts, CommandReply } from "./commands/ports.ts";
import type { CallVerdict, GateEvent, GateState, ReviewOptions } from "./gate/events.ts";
import type { JudgmentCall, JudgmentResult } from "./gate/judgments.ts";
import type { GatePorts } from "./gate/ports.ts";
import type { PromptOptions, PromptOutcome } from "./gate/prompts.ts";
import type { AgentCall } from "./gate/read-call.ts";
import type { GateHostProfile } from "./hosts/profile.ts";
import type { SharedPreflightReply, SharedPreflightRequest } from "./judge/shared-preflight.ts";
import type { ToolCall } from "./model/tool-call.ts";
import type { Scope } from "./model/words.ts";
import type { StoredEntry } from "./receipts/receipts.ts";
import type { CodeRule, Rule } from "./rules/rule.ts";

/** What `openGate` takes. */
export interface OpenGateOptions {
  readonly ports: GatePorts;
  /** What each tool does. Default: the parent's. With none, every tool but `read`, `search` and the judge is guarded. */
  readonly profile?: GateHostProfile | undefined;
  /** The program's own rules, beside the config's. Default: the parent's. */
  readonly rules?: readonly (Rule | CodeRule)[] | undefined;
  /**
   * For a subagent: the main agent's gate. The two share a judge and know the same files for the agent's own. The
   * person's `allow` reaches the subagent, and so does a "no" that stands when it starts. An open turn does not.
   */
  readonly parent?: Gate | undefined;
  /** A subagent's name. With it, the parent's `record` is given a copy of each receipt, with the name as `subagent`. */
  readonly name?: string | undefined;
  /** What an earlier gate's `save` returned, to carry on from there. No request or receipt is repeated. */
  readonly saved?: unknown;
  readonly clock?: Clock;
}

/** `briefing` comes with the call that set off a deferred preflight, and is what `beginPrompt` would have given. */
export type ReviewedCall = CallVerdict & { readonly briefing?: PromptOutcome };

/** One agent's gate. */
export interface Gate {
  readonly state: GateState;
  /** Offer this tool to the model in `observe`, `guide` and `enforce`. `parameters` is a JSON Schema. */
  readonly judgeTool: {
    readonly name: string;
    readonly description: string;
    readonly parameters: Readonly<Record<string, unknown>>;
  };
  /** Starts a turn, with its preflight. In `observe` the preflight runs in the background. */
  beginPrompt(prompt: string, options?: PromptOptions): Promise<PromptOutcome>;
  /**
   * Starts the prompt's turn with another plugin's questions in the same request; `beginPrompt` then reuses it. Resolves
   * to undefined if the caller must ask by itself. Rejects, with the failure's `code`, if the request got no answer.
   */
  sharePreflight(
    prompt: string,
    request: SharedPreflightRequest,
    options?: PromptOptions,
  ): Promise<SharedPreflightReply | undefined>;
  /** Call before each model request. After it, the same prompt again is a new turn. */
  modelCalled(): void;
  /**
   * Call for every tool call of a message, the judge's too, before any of them runs. It checks the turn, then the rules
   * and what the call would destroy, and asks the person where it must.
   */
  reviewCall(call: AgentCall, options?: ReviewOptions): Promise<ReviewedCall>;
  /** `reviewCall` without waiting, for a gate with no rules and no workspace. It blocks what would need a closer look. */
  checkCall(call: AgentCall): CallVerdict;
  /** Call when a call that `reviewCall` allowed has ended. The files that it made are then the agent's own. */
  callFinished(id: string): void;
  /** Whether `enforce` holds such a call until the turn has a disposition. It changes and records nothing. */
  guards(call: ToolCall, scope: Scope): boolean;
  /** Runs the judge tool. */
  judge(input: unknown, call?: JudgmentCall): Promise<JudgmentResult>;
  /** Opens the running turn, or else the next. Only ever call this for the person. It excuses no loss and no rule. */
  allow(): "this-turn" | "next-turn";
  /** Runs the person's command, given the text after its name. Never rejects. Undefined if they back out of a dialog. */
  runCommand(args: string, ports: CommandPorts): Promise<CommandReply | undefined>;
  /** The mode and the turn's disposition, or why nothing is being judged; undefined in `off`. */
  statusLine(): string | undefined;
  /** `willContinue`: a background job or a retry will resume the same turn. */
  endRun(options?: { willContinue?: boolean | undefined }): void;
  changeSession(): void;
  /**
   * Call when a session opens, with its entries since the last prompt and the rows that `keepWork` stored. An `allow`
   * that was not used stands, and a missing key shows in `statusLine` at once. It sends and records nothing.
   */
  resume(sinceLastPrompt: readonly StoredEntry[], work?: readonly unknown[]): Promise<void>;
  /** Gives running observations a moment to finish, then closes. */
  shutDown(): Promise<void>;
  /** The latest 1,000 events, ready for JSON. They hold ids and digests, and no prompt, evidence or key. */
  save(): SavedHistory<GateEvent>;
}
