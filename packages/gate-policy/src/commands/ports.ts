import type { ConfigStore } from "../config/settings.ts";
import type { ToolCall } from "../model/tool-call.ts";
import type { StoredEntry } from "../receipts/receipts.ts";

/** Questions for the person. */
export interface Dialogs {
  /** The most options that one dialog can show. Default 4: a longer list ends in "More…". */
  readonly mostOptions?: number;
  /** Resolves to the label picked, or to undefined if the person backs out. */
  select(
    title: string,
    options: { label: string; description: string }[],
    initialIndex: number,
  ): Promise<string | undefined>;
  confirm(title: string, question: string): Promise<boolean>;
  /** Resolves to what was typed, or to undefined if the person backs out. Without it, a URL is given as a command. */
  input?(title: string, placeholder: string): Promise<string | undefined>;
}

/** What the gate's command needs from its host. */
export interface CommandPorts {
  readonly configFile: ConfigStore;
  /** Left out where nobody can be asked: a bare command then shows the status, and a risky save is refused. */
  readonly dialogs?: Dialogs | undefined;
  /** What the session has stored, in the shape that `record` was given. Entries of other types are passed over. */
  storedReceipts(): readonly StoredEntry[];
  /** The main agent's tool calls for each prompt, in order, with the time of its last message. For `summary`. */
  storedWork?(): readonly { readonly endedAt: number; readonly calls: readonly ToolCall[] }[];
  /** A subagent's prompt is written by the model, so a command in it is refused. */
  readonly isFromSubagent?: boolean;
  /** Variables that the host passed over because the project's `.env` set them. `status` lists them. */
  readonly ignoredVariables?: readonly string[];
}

/** What to show the person. */
export interface CommandReply {
  readonly text: string;
  readonly level: "info" | "warning" | "error";
}
