import type { AskResult } from "@evenhand/jev-client";
import type { Clock } from "@evenhand/jev-client/timing";
import { type RecordDefinition, type SavedHistory, toToken } from "@evenhand/ledger";
import type { LoadedConfig } from "../config/config.ts";
import type { Host } from "../hosts/resolve-host.ts";
import { explainSubagentHold } from "../judge/explanations.ts";
import type { JudgeFailure } from "../judge/failure.ts";
import {
  asId,
  type CheckpointReceipt,
  checkpointReceipt,
  guardReceipt,
  type PreflightReceipt,
  type Receipt,
} from "../receipts/receipts.ts";
import type { CodeRule, Rule } from "../rules/rule.ts";
import { gateHistory } from "./history.ts";
import type { GatePorts } from "./ports.ts";
import type { Shared } from "./shared.ts";
import { type GateEffect, type GateEvent, type GateState, type Turn, turnOf } from "./state.ts";

type Stamp = "sessionId" | "recordedAt";

/** A preflight that came back in time to be recorded. */
export interface Preflight {
  readonly receipt: { readonly customType: string } & PreflightReceipt;
  readonly failure: JudgeFailure | undefined;
  readonly result: AskResult | undefined;
}

/** What an event's effects need, and a history must not hold. */
interface Details {
  /** For a checkpoint's receipt. */
  readonly cause?: Pick<CheckpointReceipt, "checkpoint" | "stateDigest" | "fallbackReason">;
  /** The new turn's preflight, if it is to have one. */
  readonly preflight?: ((cancelled: AbortSignal) => Promise<Preflight | null>) | undefined;
}

interface RuntimeParts {
  /** For a subagent: the gate of the agent that started it. */
  readonly parent: Runtime | undefined;
  readonly host: Host;
  readonly ports: GatePorts;
  readonly shared: Shared;
  readonly rules: readonly (Rule | CodeRule)[];
  readonly clock: Clock;
  loadConfig(): LoadedConfig;
  newId(): string;
  sessionId(): string;
}

/** One agent's state, and the one way to change it. */
export interface Runtime extends RuntimeParts {
  readonly state: GateState;
  /** The current session's turn. */
  readonly turn: Turn | null;
  /** The latest turn's preflight, once it has been sent. */
  readonly preflight: Promise<Preflight | null> | undefined;
  /** Appends the event, and carries out its effects. */
  dispatch(event: GateEvent, details?: Details): readonly GateEffect[];
  /** Stores a receipt, unless its session is over. `isLost` if the store failed. */
  record<Fields extends object, Version>(
    definition: RecordDefinition<Fields, Version>,
    fields: NoInfer<Omit<Fields, Stamp>>,
    sessionId?: string,
  ): { receipt: { customType: string } & Version & Fields; isLost: boolean };
  /** Keeps track of work that nothing waits for, so that `settled` can. */
  track<Result>(work: Promise<Result>): Promise<Result>;
  settled(): Promise<unknown>;
  save(): SavedHistory<GateEvent>;
}

/** Throws if `saved` is not a gate's history. */
export function createRuntime(parts: RuntimeParts, saved: unknown): Runtime {
  const { host, ports, clock } = parts;
  const history = gateHistory.open(saved);
  const running = new Set<Promise<unknown>>();
  let session = new AbortController();
  let prepared: Details["preflight"];
  let preflight: Promise<Preflight | null> | undefined;

  function track<Result>(work: Promise<Result>): Promise<Result> {
    const forget = (): boolean => running.delete(work);
    running.add(work);
    work.then(forget, forget);
    return work;
  }

  const record: Runtime["record"] = (definition, fields, sessionId = parts.sessionId()) => {
    const stamp = {
      sessionId: asId(sessionId) ?? "unknown",
      recordedAt: new Date(clock.now()).toISOString(),
    };
    const defined = Object.entries({ ...stamp, ...fields }).filter(([, value]) => value !== undefined);
    const receipt = {
      customType: definition.name,
      ...definition.create(Object.fromEntries(defined) as never),
    };
    try {
      // A full disk must neither jam the gate nor open it, nor may an async store end the process.
      if (sessionId === parts.sessionId())
        Promise.resolve(ports.record?.(receipt as never as Receipt)).catch(() => {});
      return { receipt, isLost: false };
    } catch {
      return { receipt, isLost: true };
    }
  };

  function carryOut(effect: GateEffect, details: Details): void {
    const isCurrent = turnOf(history.state, parts.sessionId()) !== null;
    switch (effect.type) {
      case "prepare-preflight":
        [prepared, preflight] = [details.preflight, undefined];
        break;
      case "run-preflight":
        preflight = prepared && track(prepared(session.signal));
        break;
      case "cancel-preflights":
        session.abort();
        session = new AbortController();
        break;
      case "record-disposition": {
        const { turnId, status } = effect;
        const scope = host.namedTools.flatMap((name) => toToken(name) ?? []);
        const guardScope = parts.loadConfig().config.scope;
        if (isCurrent) record(checkpointReceipt, { turnId, status, scope, guardScope, ...details.cause });
        break;
      }
      case "record-relock":
        if (isCurrent && parts.loadConfig().config.mode === "enforce")
          record(guardReceipt, { turnId: effect.turnId, action: "relocked" });
        break;
      case "tell-of-hold":
        ports.notify?.(explainSubagentHold(host, effect.tool), "info");
        break;
      case "tell-of-judge":
      // The words go back with the prompt's outcome, which is how the person hears them.
    }
  }

  return {
    ...parts,
    get state() {
      return history.state;
    },
    get turn() {
      return turnOf(history.state, parts.sessionId());
    },
    get preflight() {
      return preflight;
    },
    dispatch(event, details = {}) {
      const effects = history.append(event);
      for (const effect of effects) carryOut(effect, details);
      return effects;
    },
    record,
    track,
    settled: () => Promise.allSettled(running),
    save: () => history.save(),
  };
}
