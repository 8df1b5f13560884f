import type { Clock } from "@evenhand/jev-client/timing";
import {
  CLOSED,
  type GateEffect,
  type GateEvent,
  type GateState,
  type Hold,
  holdOn,
  transition,
  turnOf,
} from "./checkpoint.ts";
import type { LoadedConfig } from "./config.ts";
import {
  type CheckpointReceipt,
  checkpointReceipt,
  type GuardReceipt,
  guardReceipt,
  type Receipt,
} from "./receipts.ts";
import type { Call, JudgeService } from "./service.ts";
import { issue, stampOf } from "./write-receipts.ts";

export interface GateHost extends Pick<Call, "getKey"> {
  /** The session that is current now. The gate asks again after every wait. */
  sessionId(): string;
  /** Called for every prompt, judgment and call that may be guarded, so that a change applies at once. */
  loadConfig(): LoadedConfig;
  record(receipt: Receipt): void;
}

type Cause = Pick<CheckpointReceipt, "checkpoint" | "stateDigest" | "fallbackReason">;

/** What the parts of a gate share: its state, and the one way to change it. */
export interface Runtime {
  readonly host: GateHost;
  readonly service: JudgeService;
  readonly clock: Clock;
  readonly state: GateState;
  newId(): string;
  /** Applies the event and writes the receipts that it calls for. */
  dispatch(event: GateEvent, cause?: Cause): readonly GateEffect[];
  recordGuard(fields: Pick<GuardReceipt, "action" | "tool" | "hold">): void;
  /** Null if a guarded call would pass now. */
  hold(loaded: LoadedConfig): Hold | null;
}

export function createRuntime(parts: Pick<Runtime, "host" | "service" | "clock" | "newId">): Runtime {
  const { host, clock } = parts;
  let state = CLOSED;

  function recordGuard(fields: Pick<GuardReceipt, "action" | "tool" | "hold">): void {
    const sessionId = host.sessionId();
    host.record(
      issue(guardReceipt, {
        ...stampOf(sessionId, clock.now()),
        turnId: turnOf(state, sessionId)?.id,
        ...fields,
      }),
    );
  }

  function carryOut(effect: GateEffect, cause: Cause | undefined): void {
    const turn = turnOf(state, host.sessionId());
    if (!turn || effect.type === "run-preflight") return;
    const { mode, scope } = host.loadConfig().config;
    if (effect.type === "record-disposition") {
      const fields = {
        turnId: turn.id,
        status: effect.status,
        scope: ["edit", "write", "bash"],
        guardScope: scope,
      };
      host.record(issue(checkpointReceipt, { ...stampOf(turn.sessionId, clock.now()), ...fields, ...cause }));
    } else if (mode === "enforce") recordGuard({ action: "relocked" });
  }

  return {
    ...parts,
    get state() {
      return state;
    },
    dispatch(event, cause) {
      const next = transition(state, event);
      state = next.state;
      for (const effect of next.effects) carryOut(effect, cause);
      return next.effects;
    },
    recordGuard,
    hold({ config, problem }) {
      if (config.mode !== "enforce") return null;
      const sessionId = host.sessionId();
      if (problem && !turnOf(state, sessionId)?.isAllowed) return "config_damaged";
      return holdOn(state, sessionId, config.fallback);
    },
  };
}
