import { type OpenJudge, openJudge } from "@evenhand/jev-client";
import type { Clock } from "@evenhand/jev-client/timing";
import { createDigestKey, keyedDigest } from "@evenhand/ledger";
import type { GateConfig } from "../config/config.ts";
import { createGuards, type Guards } from "../rules/guards.ts";
import type { GatePorts } from "./ports.ts";

/** Well inside the time that a host gives a hook. It covers finding the key, and one retry. */
const TIMEOUT_MS = 8000;

/** What a main agent's gate shares with its subagents' gates. */
export interface Shared {
  /** The same judge for as long as its settings last: it keeps the connections, and knows of an outage. */
  judgeFor(config: GateConfig): OpenJudge;
  digest(text: string): string;
  readonly guards: Guards;
  /** For another conversation, with the rows that it stored. */
  resetGuards(saved?: readonly unknown[]): void;
  close(): void;
}

export function openShared(ports: GatePorts, clock: Clock): Shared {
  const openGuards = (saved?: readonly unknown[]): Guards =>
    createGuards({ workspace: ports.workspace, saved, now: clock.now });
  let guards = openGuards();
  let kept: { readonly settings: string; readonly judge: OpenJudge } | undefined;
  let standInKey: string | undefined;

  function judgeFor({ provider, baseUrl, model }: GateConfig): OpenJudge {
    const settings = JSON.stringify([provider, baseUrl, model]);
    if (kept?.settings === settings) return kept.judge;
    kept?.judge.close();
    const judge: OpenJudge = openJudge({
      ...(ports.judge ? { judge: ports.judge } : { provider, baseUrl, model }),
      // Always given, so that no variable supplies the endpoint or the key: a project can set one.
      getKey: (owner) => ports.getKey?.(owner, judge.url),
      // With no provider named, the client would take this for the judge.
      complete: provider === "host" ? ports.complete?.bind(ports) : undefined,
      transport: ports.transport,
      clock,
      timeoutMs: TIMEOUT_MS,
      maxRetries: 1,
    });
    kept = { settings, judge };
    return judge;
  }

  /** Never unkeyed, or the digest of a short prompt could be guessed. */
  function digest(text: string): string {
    standInKey ??= createDigestKey();
    try {
      return keyedDigest(text, ports.digestKey?.() ?? standInKey);
    } catch {
      return keyedDigest(text, standInKey);
    }
  }

  return {
    judgeFor,
    digest,
    get guards() {
      return guards;
    },
    resetGuards(saved) {
      guards = openGuards(saved);
    },
    close: () => kept?.judge.close(),
  };
}
