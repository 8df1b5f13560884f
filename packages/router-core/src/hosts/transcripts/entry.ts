import type { HostProfile } from "../host-profile.ts";

/** The tokens of one request. `input` is the whole prompt, of which `cached` was read from the provider's cache. */
export interface Usage {
  readonly input: number;
  readonly cached: number;
  readonly output: number;
}

/** What a transcript says happened, in no host's terms. */
export type Happening =
  | {
      readonly type: "prompt";
      /** `person` wherever the host marks nothing else: intake still knows commands and injected text by their look. */
      readonly sender: "person" | "machine";
      /** Exactly as the host stored it; several blocks of text are joined with a newline. */
      readonly text: string;
      /** The id by which the host resumes the conversation. */
      readonly conversation?: string | undefined;
      readonly isPlanOpen?: boolean;
      readonly isPlanMode?: boolean;
    }
  | {
      readonly type: "tool-result";
      readonly tool: string;
      readonly input: Row;
      readonly output: string;
      /** The size of the output. Where it is given, only a shell's output and an error's are kept. */
      readonly size?: number;
      readonly isError: boolean;
    }
  /** A host may write a request down again, under the same id, once it has counted more of it. */
  | {
      readonly type: "request";
      readonly usage: Usage;
      readonly model: string | undefined;
      readonly effort: string | undefined;
      /** The host wrote it down only after the results of the tools that it called. */
      readonly isWrittenLate?: boolean | undefined;
    }
  /** A request beside the agent's own, such as an advisor's. */
  | { readonly type: "side-call"; readonly usage: Usage }
  /** The host's own sum of all requests so far. A resumed conversation or a fork goes on in the same `account`. */
  | { readonly type: "running-total"; readonly account: string; readonly total: Usage }
  /** A line of the router's reached the agent. `topic` is its first word. */
  | { readonly type: "router-line"; readonly topic: string }
  /** The router noted that the person's own effort was low. If the next request has more, they took an offer. */
  | { readonly type: "low-effort" }
  | { readonly type: "clear" | "compact" };

/** A happening, and what tells it from its copies. */
export type Found = Happening & {
  /** The same in every copy that a fork or a resumed conversation makes. */
  readonly id: string | undefined;
  /** A second id, where no one id holds in every copy. One that shares either with another is its copy. */
  readonly alias?: string | undefined;
};

/** What one row tells, and when and by whom. */
export interface Entry {
  readonly found: readonly Found[];
  /** Milliseconds since 1970. */
  readonly at: number | undefined;
  /** Undefined for the main agent. */
  readonly agent: string | undefined;
  /** The conversation that started this subagent. The name of its file ends in this id. */
  readonly parent?: string | undefined;
  readonly projectRoot: string;
}

export type Row = Readonly<Record<string, unknown>>;

/** Reads the rows of one file, in order. */
export interface RowReader {
  /** It never throws, whatever a row holds. */
  read(row: Row): Entry;
  /**
   * The same from a line that ends in `}`, without parsing all of it. For one that is not laid out exactly as the host
   * writes it, this gives undefined or throws, and the line is parsed whole.
   */
  skim?(line: Buffer): Entry | undefined;
}

/** How one host keeps its conversations. */
export interface TranscriptFormat {
  readonly host: HostProfile;
  /** Where the host keeps them. A folder need not exist. */
  folders(env: Readonly<Record<string, string | undefined>>, home: string): string[];
  /** Whether this row can only be this host's. */
  recognises(row: Row): boolean;
  /** The names of files that may be a subagent's, though they lie outside their parent's folder. */
  readonly strayNames?: RegExp;
  open(file: string): RowReader;
  /** The words of the command that resumes a conversation in its project's folder. Undefined where none does. */
  resume(conversation: string, file: string): string[] | undefined;
}
