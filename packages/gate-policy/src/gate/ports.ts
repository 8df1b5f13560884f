import {
  type Completion,
  type CompletionRequest,
  type Judge,
  type OpenJudge,
  openJudge,
  type Transport,
} from "@evenhand/jev-client";
import type { Clock } from "@evenhand/jev-client/timing";
import { createDigestKey, keyedDigest } from "@evenhand/ledger";
import type { GateConfig, LoadedConfig } from "../config/config.ts";
import type { Workspace } from "../loss/workspace.ts";
import type { Receipt } from "../receipts/receipts.ts";

/** What a gate needs from its host. A subagent's gate uses its parent's judge, digest key and workspace. */
export interface GatePorts {
  /** Called for every prompt, judgment and call, so that a change applies at once. */
  loadConfig(): LoadedConfig;
  /** The session that is current now. The gate asks again after every wait. Default: there is only one. */
  sessionId?(): string;
  /** Stores a receipt, or the copy of a named subagent's. A failure changes no decision. */
  record?(receipt: Receipt & { readonly subagent?: string }): void;
  /** Called for every request, so that a new or revoked key applies at once. Give that provider's key and no other. */
  getKey?(provider: string, baseUrl: string | undefined): Promise<string | undefined> | string | undefined;
  /** Asks the host's own model, for the provider `host`. */
  complete?(request: CompletionRequest): Promise<Completion>;
  /** A judge of your own, in place of the config's provider. */
  readonly judge?: Judge | undefined;
  /** Default: jev-client's. */
  readonly transport?: Transport | undefined;
  /** The project's files, and Git. Without it, the gate cannot look at what a command would destroy. */
  readonly workspace?: Workspace | undefined;
  /** Stores which files the agent has made, as times and hashes. Give the rows back to `resume`. */
  keepWork?(row: object): void;
  /** This install's key for digests of prompts and evidence. Without it, or if it throws, a random key stands in. */
  digestKey?(): string | undefined;
  /** Tells the person what no prompt is waiting for. Without it, news of an outage comes with the next prompt. */
  notify?(text: string, level: "info" | "warning"): void;
  /** Given `statusLine()` whenever the gate may have changed it. */
  showStatus?(text: string | undefined): void;
}

/** Well inside the time that a host gives a hook. It covers finding the key, and one retry. */
const TIMEOUT_MS = 8000;

/** Gives the same judge for as long as its settings last: it keeps the connections, and knows of an outage. */
export function judgesOf(
  ports: GatePorts,
  clock: Clock,
): { judgeFor(config: GateConfig): OpenJudge; close(): void } {
  let kept: { readonly settings: string; readonly judge: OpenJudge } | undefined;
  const close = (): void => kept?.judge.close();
  function judgeFor({ provider, baseUrl, model }: GateConfig): OpenJudge {
    const settings = JSON.stringify([provider, baseUrl, model]);
    if (kept?.settings === settings) return kept.judge;
    close();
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
  return { judgeFor, close };
}

/** Never unkeyed, or the digest of a short prompt could be guessed. */
export function digestOf(ports: GatePorts): (text: string) => string {
  const standIn = createDigestKey();
  return (text) => {
    try {
      return keyedDigest(text, ports.digestKey?.() ?? standIn);
    } catch {
      return keyedDigest(text, standIn);
    }
  };
}
