import type { AskResult } from "@evenhand/jev-client";
import type { Clock } from "@evenhand/jev-client/timing";
import { type SavedHistory, toToken } from "@evenhand/ledger";
import type { LoadedConfig } from "../config/config.ts";
import type { Host } from "../hosts/resolve-host.ts";
import { explainSubagentHold } from "../judge/explanations.ts";
import type { JudgeFailure } from "../judge/failure.ts";
import { issue, type Kind, type ReceiptOf, type Unstamped } from "../receipts/receipts.ts";
import type { CodeRule, Rule } from "../rules/rule.ts";
import type { GatePorts } from "./ports.ts";
import type { Shared } from "./shared.ts";
import { type GateEffect, type GateEvent, type GateState, type Turn, turnOf } from "./state.ts";
import { gateHistory } from "./transition.ts";

/** A preflight that came back in time to be recorded. */
export interface Preflight {
  readonly receipt: ReceiptOf<"preflight">;
  readonly failure: JudgeFailure | undefined;
  readonly result: AskResult | undefined;
}

/** What an event's effects need, and a history must not hold. */
interface Details {
  /** For a checkpoint's receipt. */
  readonly cause?: Pick<ReceiptOf<"checkpoint">, "checkpoint" | "stateDigest" | "fallbackReason">;
  /** The new turn's preflight, if it is to have one. */
  readonly preflight?: ((cancelled: AbortSignal) => Promise<Preflight | null>) | undefined;
}

interface RuntimeParts {
  readonly host: Host;
  readonly ports: GatePorts;
  readonly shared: Shared;
  /** For a subagent: the gate of the agent that started it. */
  readonly parent: Runtime | undefined;
  readonly rules: readonly (Rule | CodeRule)[];
  readonly clock: Clock;
  loadConfig(): LoadedConfig;
  sessionId(): string;
}

/** One agent's state, and the one way to change it. */
export interface Runtime extends RuntimeParts {
  readonly state: GateState;
  /** The current session's turn. */
  readonly turn: Turn | null;
  /** The latest turn's preflight, once it has been sent. */
  preflight?: Promise<Preflight | null> | undefined;
  /** Work that nothing waits for, but a shutdown. */
  background: Promise<unknown>;
  /** Appends the event, and carries out its effects. */
  dispatch(event: GateEvent, details?: Details): readonly GateEffect[];
  /** Stores a receipt, unless its session is over. `isLost` if the store failed. */
  record<K extends Kind>(
    kind: K,
    fields: Unstamped<K>,
    sessionId?: string,
  ): { receipt: ReceiptOf<K>; isLost: boolean };
  save(): SavedHistory<GateEvent>;
}

export function inBackground(runtime: Runtime, work: Promise<unknown> | undefined): void {
  runtime.background = Promise.allSettled([runtime.background, work]).then(() => {});
}

/** Throws if `saved` is not a gate's history. */
export function createRuntime(parts: RuntimeParts, saved: unknown): Runtime {
  const { host, ports, clock } = parts;
  const history = gateHistory.open(saved);
  let session = new AbortController();
  let prepared: Details["preflight"];

  // The words of `tell-of-judge` go back with the prompt's outcome, which is how the person hears them.
  function carryOut(effect: GateEffect, details: Details): unknown {
    switch (effect.type) {
      case "prepare-preflight":
        [prepared, runtime.preflight] = [details.preflight, undefined];
        return;
      case "run-preflight":
        runtime.preflight = prepared?.(session.signal);
        return inBackground(runtime, runtime.preflight);
      case "cancel-preflights":
        session.abort();
        session = new AbortController();
        return;
      case "record-disposition": {
        const { turnId, status } = effect;
        const scope = host.namedTools.flatMap((name) => toToken(name) ?? []);
        const guardScope = parts.loadConfig().config.scope;
        return (
          runtime.turn &&
          runtime.record("checkpoint", { turnId, status, scope, guardScope, ...details.cause })
        );
      }
      case "record-relock":
        return (
          parts.loadConfig().config.mode === "enforce" &&
          runtime.record("guard", { turnId: effect.turnId, action: "relocked" })
        );
      case "tell-of-hold":
        return ports.notify?.(explainSubagentHold(host, effect.tool), "info");
    }
  }

  const runtime: Runtime = {
    ...parts,
    get state() {
      return history.state;
    },
    get turn() {
      return turnOf(history.state, parts.sessionId());
    },
    background: Promise.resolve(),
    dispatch(event, details = {}) {
      const effects = history.append(event);
      for (const effect of effects) carryOut(effect, details);
      return effects;
    },
    record(kind, fields, sessionId = parts.sessionId()) {
      const receipt = issue(kind, fields, sessionId, clock.now());
      try {
        // A full disk must neither jam the gate nor open it, nor may an async store end the process.
        if (sessionId === parts.sessionId()) Promise.resolve(ports.record?.(receipt)).catch(() => {});
        return { receipt, isLost: false };
      } catch {
        return { receipt, isLost: true };
      }
    },
    save: () => history.save(),
  };
  return runtime;
}
