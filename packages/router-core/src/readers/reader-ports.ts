import type { Completion, CompletionRequest, JudgeSettings, Transport } from "@evenhand/jev-client";
import type { Mode } from "../model/mode.ts";
import type { Reader } from "../reading/reader.ts";
import type { Places } from "./nobodywho/config-dir.ts";

/** One run of a program. */
export interface ProcessRequest {
  /** Fixed words, run without a shell. */
  readonly argv: readonly [program: string, ...args: string[]];
  readonly stdin: string;
  /** Inherited variables that the child must not get. */
  readonly removeEnv: readonly string[];
  /** Applied after `removeEnv`. */
  readonly addEnv: Readonly<Record<string, string>>;
  /** The child must be ended when this time has passed, or when the signal fires. */
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
}

/** How a run ended. A failure is a code, such as `not_installed`, `timeout`, `output_too_large` or `spawn_failed`. */
export type ProcessResult =
  { readonly exitCode: number; readonly stdout: string } | { readonly failure: string };

/** Runs a program. It reports failures as values. */
export type RunProcess = (request: ProcessRequest) => Promise<ProcessResult>;

/** What the readers need from their surroundings. A mode whose port is missing is unavailable, and says so. */
export interface ReaderPorts {
  /** The bytes of `@evenhand/router-core/weights.bin`: the reader of `builtin`, and the filter of `haiku`. */
  loadWeights?(): Uint8Array | Promise<Uint8Array>;
  readonly runProcess?: RunProcess;
  /** For checking a configuration folder. */
  places?(): Places | Promise<Places>;
  /** Asks the host's own small model. */
  complete?(request: CompletionRequest): Promise<Completion>;
  /** For a judge on a network, in place of the platform's own. */
  openTransport?(): Transport;
  /** Asked before every reading by such a judge: a failure code if the network cannot be trusted just now. */
  whyUnsafe?(): Promise<string | undefined>;
}

/** The person's choices about readers. */
export interface ReaderSettings {
  /** With these settings of `openJudge`, `jev` asks that judge; without, it goes through NobodyWho's program. */
  readonly directJev?: JudgeSettings | undefined;
  /** The folder of that program's Jev configuration, as the person gave it. */
  readonly configDir?: string | undefined;
  /** The name in that program's own receipts. */
  readonly caller?: string;
  /** Default 3,000; for `nobodywho`, 5,000. */
  readonly deadlineMs?: number | undefined;
}

/** A reader, and where it sends a prompt's excerpt. */
export interface OpenedReader {
  readonly reader: Reader;
  readonly way:
    | { readonly via: "nothing" | "local-program" | "host-model" }
    | { readonly via: "network"; readonly origin: string | undefined }
    | { readonly via: "jev-program"; readonly configDir?: string; readonly refusal?: string };
}

/** Stands in for a reader that cannot be set up, so that the cause shows in labels and records like any failure. */
export const unavailable = (provider: Mode, failure: string): OpenedReader => ({
  reader: { kind: "model", provider, poll: async () => ({ answers: {}, failure }) },
  way: { via: "nothing" },
});
