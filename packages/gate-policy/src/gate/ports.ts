import type { Completion, CompletionRequest, Judge, Transport } from "@evenhand/jev-client";
import type { LoadedConfig } from "../config/config.ts";
import type { Workspace } from "../loss/workspace.ts";
import type { Receipt } from "../receipts/receipts.ts";

/** What a gate needs from its host. A subagent's gate uses its parent's judge, digest key and workspace. */
export interface GatePorts {
  /** Called for every prompt, judgment and call, so that a change applies at once. */
  loadConfig(): LoadedConfig;
  /** The session that is current now. The gate asks again after every wait. Default: there is only one. */
  sessionId?(): string;
  /** Stores a receipt. A failure changes no decision. */
  record?(receipt: Receipt): void;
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
}
