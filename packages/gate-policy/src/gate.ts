import { type Clock, systemClock } from "@evenhand/jev-client/timing";
import { pushBounded } from "@evenhand/ledger";
import { type GateState, turnOf } from "./checkpoint.ts";
import { isGuarded, JUDGE_TOOL, type ToolCall } from "./guarded-calls.ts";
import { parseJudgment } from "./judgment.ts";
import { createPrompts, type PromptOptions, type PromptOutcome } from "./prompts.ts";
import { type JudgmentCall, type JudgmentResult, runJudgment } from "./run-judgment.ts";
import { createRuntime, type GateHost } from "./runtime.ts";
import { createJudgeService, type JudgeService } from "./service.ts";
import { explainHold } from "./text/explanations.ts";
import { statusLine } from "./text/status.ts";
import { asId } from "./write-receipts.ts";

/** A host gives a plugin 2 s to shut down. */
const FLUSH_MS = 1500;
const ANNOUNCEMENTS_KEPT = 32;

export interface GateOptions {
  readonly host: GateHost;
  readonly service?: JudgeService;
  readonly clock?: Clock;
  /** Default `crypto.randomUUID`. */
  readonly newId?: () => string;
}

export type CallVerdict = { readonly kind: "allow" } | { readonly kind: "block"; readonly reason: string };

export interface Gate {
  readonly state: GateState;
  /** Starts a turn, with its preflight. In `observe` the preflight runs in the background. */
  beginPrompt(prompt: string, options?: PromptOptions): Promise<PromptOutcome>;
  /** Call before each model request. After it, the same prompt again is a new turn. */
  modelCalled(): void;
  /** Call for every tool call of a message, the judge's too, before any of them runs. */
  checkCall(call: ToolCall & { readonly id: string }): CallVerdict;
  /** Runs the judge tool. */
  judge(input: unknown, call?: JudgmentCall): Promise<JudgmentResult>;
  /** Opens the running turn, or else the next. Only ever call this for the person. */
  allow(): "this-turn" | "next-turn";
  /** `willContinue`: a background job or a retry will resume the same turn. */
  endRun(options?: { willContinue?: boolean | undefined }): void;
  changeSession(): void;
  /** Gives running observations a moment to finish, then closes. */
  shutDown(): Promise<void>;
  /** The mode and the turn's disposition; undefined in `off`. */
  statusLine(): string | undefined;
}

const ALLOW: CallVerdict = { kind: "allow" };

/** One gate for each agent: a parent's disposition does not carry over to a subagent. */
export function createGate(options: GateOptions): Gate {
  const {
    host,
    clock = systemClock,
    service = createJudgeService({ clock }),
    newId = () => crypto.randomUUID(),
  } = options;
  const runtime = createRuntime({ host, service, clock, newId });
  const prompts = createPrompts(runtime);

  /** The turn in which the latest judgments were announced, by call id. */
  let announced: readonly (readonly [callId: string, turnId: string | undefined])[] = [];

  async function judge(input: unknown, call?: JudgmentCall): Promise<JudgmentResult> {
    const [, turnId] = announced.findLast(([callId]) => callId === call?.id) ?? [];
    if (turnId && turnId !== runtime.state.turn?.id)
      return { isError: true, text: "Its turn is over, so nothing was asked." };
    return runJudgment(runtime, input, call);
  }

  function checkCall(call: ToolCall & { id: string }): CallVerdict {
    // The gate closes here and not when the judgment runs, or a write in the same message would pass on the old unlock.
    if (call.name === JUDGE_TOOL && typeof parseJudgment(call.input) !== "string") {
      runtime.dispatch({
        type: "judgment-announced",
        sessionId: host.sessionId(),
        callId: call.id,
        newTurnId: newId(),
      });
      announced = pushBounded(announced, [call.id, runtime.state.turn?.id], ANNOUNCEMENTS_KEPT);
    }
    // A read never touches the config, so nothing in that file can stop one.
    if (!isGuarded(call, "wide")) return ALLOW;
    const loaded = host.loadConfig();
    const hold = isGuarded(call, loaded.config.scope) ? runtime.hold(loaded) : null;
    if (!hold) return ALLOW;
    runtime.recordGuard({ action: "blocked", tool: asId(call.name), hold });
    return { kind: "block", reason: explainHold(hold, loaded) };
  }

  function changeSession(): void {
    runtime.dispatch({ type: "session-changed" });
    prompts.cancelAll();
  }

  return {
    get state() {
      return runtime.state;
    },
    beginPrompt: prompts.begin,
    modelCalled: () => void runtime.dispatch({ type: "model-called" }),
    checkCall,
    judge,
    allow() {
      runtime.recordGuard({ action: "user_allowed" });
      runtime.dispatch({ type: "person-allowed", sessionId: host.sessionId() });
      return turnOf(runtime.state, host.sessionId()) ? "this-turn" : "next-turn";
    },
    endRun: ({ willContinue = false } = {}) => void runtime.dispatch({ type: "run-ended", willContinue }),
    changeSession,
    shutDown: () => prompts.flush(FLUSH_MS).then(changeSession),
    statusLine: () => statusLine(host.loadConfig(), runtime.state, host.sessionId()),
  };
}
