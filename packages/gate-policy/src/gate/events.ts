// The words of the state machine: its state, what happens to it, and what it calls for.
import type { JudgeRequest } from "@evenhand/jev-client";
import type { GateConfig } from "../config/config.ts";
import type { Judgment } from "../judge/judgment.ts";
import type { Authorship, Note } from "../loss/authorship.ts";
import type { Disposition } from "../model/words.ts";
import type { Draft } from "../receipts/receipts.ts";
import type { Finding } from "../rules/finding.ts";
import type { Inspection, Rules } from "../rules/inspect.ts";
import type { PendingCall, ReadRules } from "../rules/rule.ts";

export const PREFLIGHT_OUTCOMES = ["pending", "direct_continue", "degraded_continue", "stopped"] as const;
/** From the weakest to the strongest. */
export const JUDGMENT_OUTCOMES = ["pending", "degraded_continue", "judged"] as const;
type JudgmentOutcome = (typeof JUDGMENT_OUTCOMES)[number];

/** One prompt and the work on it. */
export interface Turn {
  readonly id: string;
  readonly sessionId: string;
  /** A digest of the prompt until the model is first called, so that a repeated hook is told from a repeated prompt. */
  readonly promptKey: string | null;
  readonly status: Disposition | "pending";
  readonly isAllowed: boolean;
  /** False once a judgment or the person has spoken: a preflight that answers later is out of date. */
  readonly awaitsPreflight: boolean;
  readonly judgments: readonly { readonly callId: string; readonly isRunning: boolean }[];
  /** The weakest outcome among the judgments that overlap those still in `judgments`. */
  readonly weakest: JudgmentOutcome;
  /** The judge has said not to go on. Nothing opens the turn until it says to, or the person does. */
  readonly isRefused?: boolean;
  /** A judgment has come back since the model last spoke, in a host that would run the message's next call now. */
  readonly isUnread?: boolean;
  /** The person knows that this subagent is being held. */
  readonly isHoldTold?: boolean;
}

/** All that a gate knows: the fold of its events. */
export interface GateState {
  readonly turn: Turn | null;
  /** The session whose next turn the person has opened. */
  readonly allowedSession: string | null;
  /** The turns in which the latest judgments were announced. They outlast turns and sessions, as a late call may. */
  readonly announcements?: readonly { readonly callId: string; readonly turnId: string }[];
  /** The judge's trouble that the person last heard of. */
  readonly toldTrouble?: string | undefined;
  /** The turn's preflight, while it is put off. It holds the prompt, so it is not saved. */
  readonly deferred?: Asked | undefined;
  /** It holds paths, so it is not saved either: `keepWork` stores it, as hashes. */
  readonly work?: Work | undefined;
}

/** Whether a tool call may run. A `reason` is for the agent and the person alike. */
export type CallVerdict =
  | { readonly kind: "allow" }
  | {
      readonly kind: "block";
      readonly reason: string;
      /** The person may let this call run, but there was nobody to ask. */
      readonly needsPerson?: true;
    };

/** What `reviewCall` takes beside the call. */
export interface ReviewOptions {
  /** Shows the person the question. Resolves to their answer, or to undefined if nobody can be asked. */
  ask?(question: string): Promise<boolean | undefined>;
  readonly signal?: AbortSignal | undefined;
}

/** A call on its way through protect.ts, with the settings, the turn and the session in which it was made. */
export interface Review extends ReviewOptions {
  readonly call: PendingCall;
  readonly config: GateConfig;
  readonly rules: Rules;
  readonly hasJudge: boolean;
  readonly turn: { readonly id: string } | null;
  readonly sessionId: string;
  readonly inspection?: Inspection;
}

/** What is known of the project, in one conversation. The main agent's gate keeps it for its subagents too. */
export interface Work {
  readonly authorship: Authorship;
  /** How many of its claims have been stored. */
  readonly keptClaims: number;
  /** The project's, as last read. */
  readonly rules?: ReadRules;
  /** The running calls after which the project is read anew, and whether the person let them change its rules. */
  readonly renewing: readonly { readonly id: string; readonly changesRules?: boolean | undefined }[];
}

/** A request for the judge, and as much of its receipt as is known before the reply. */
export type Asked = {
  readonly config: GateConfig;
  readonly request: JudgeRequest;
  readonly sessionId: string;
} & (
  | {
      readonly judgment?: undefined;
      readonly about: Omit<Draft<"preflight">, "mode" | "fallback" | "backend" | "action">;
    }
  | {
      readonly judgment: Judgment;
      readonly callId: string;
      readonly isUnread: boolean | undefined;
      readonly about: Omit<Draft<"judgment">, "mode" | "fallback" | "backend" | "action"> & {
        turnId: string;
      };
    }
);

/** What an event's effects need, and a history must not hold. */
interface Details {
  /** Recorded before all that the event causes. */
  readonly receipt?: Draft | undefined;
  /** For the person, if the event is news to them. */
  readonly notice?: string | undefined;
  readonly asked?: Asked | undefined;
  /** The prompt's preflight waits for its first guarded call. */
  readonly isDeferred?: boolean | undefined;
  /** The prompt is the main agent's, in a mode that looks at calls. */
  readonly readsProject?: boolean;
}

/** `newTurnId` is used only if the event starts a turn. */
export type TurnEvent = { readonly details?: Details } & (
  | {
      type: "prompt";
      sessionId: string;
      newTurnId: string;
      promptKey: string;
      /** What a subagent takes over from its parent's turn. */
      inherits?: "allowance" | "refusal" | undefined;
    }
  | { type: "preflight-finished"; turnId: string; outcome: (typeof PREFLIGHT_OUTCOMES)[number] }
  | { type: "judgment-announced" | "judgment-started"; sessionId: string; newTurnId: string; callId: string }
  | {
      type: "judgment-finished";
      turnId: string;
      callId: string;
      outcome: JudgmentOutcome;
      /** Only from a bool that decides whether to go on. */
      saysToGoOn?: boolean | undefined;
      isUnread?: boolean | undefined;
    }
  | { type: "person-allowed"; sessionId: string }
  | { type: "judge-seen"; trouble?: string | undefined }
  | { type: "run-ended"; willContinue: boolean }
  | { type: "change-wanted" | "call-held" | "subagent-held" | "model-called" | "session-changed" }
);

/** These are never saved. */
export type WorkEvent =
  | { type: "work-proposed" | "work-inspected"; review: Review }
  | { type: "work-judged"; review: Review; findings: readonly Finding[] }
  | { type: "work-answered"; review: Review; findings: readonly Finding[]; answer: boolean | undefined }
  | { type: "work-started"; review: Review; commits: boolean }
  /** With no id, the run is over. */
  | { type: "work-ended"; id?: string; at: number }
  | { type: "work-noted"; note: Note }
  | { type: "work-rules-read"; rules: ReadRules }
  | { type: "work-restored"; rows: readonly unknown[] };

/** Something that happened to a gate. */
export type GateEvent = TurnEvent | WorkEvent;

/** What an event calls for. The machine does none of it. */
export type GateEffect =
  | { type: "record"; receipt: Draft }
  | { type: "record-disposition"; receipt: Omit<Draft<"checkpoint">, "scope"> }
  | { type: "record-relock"; turnId: string }
  | { type: "tell"; text: string; level: "info" | "warning" }
  /** Gives the value to whoever sent the event. */
  | { type: "reply"; value: unknown }
  | { type: "ask-judge"; asked: Asked }
  | { type: "leave-session" }
  | { type: "inspect" | "judge-rules" | "claim"; review: Review }
  | { type: "ask-person"; review: Review; findings: readonly Finding[]; question: string }
  /** A rule of `earlier` that the agent may have removed stays in force. */
  | { type: "read-project"; earlier: ReadRules | undefined }
  | { type: "keep-work"; row: object };

export interface GateStep {
  readonly state: GateState;
  readonly effects: readonly GateEffect[];
}

/** An effect that is not due is given as undefined or false. */
export const step = (state: GateState, ...effects: (GateEffect | false | undefined)[]): GateStep => ({
  state,
  effects: effects.filter((effect) => !!effect),
});

export const isAboutWork = (event: GateEvent): event is WorkEvent => event.type.startsWith("work-");
