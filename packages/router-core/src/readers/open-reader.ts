import type { Completion, CompletionRequest, JevClientOptions } from "@evenhand/jev-client";
import type { Mode } from "../model/mode.ts";
import type { Classifier, Reader } from "../reading/reader.ts";
import { createBuiltinReader } from "./builtin/builtin-reader.ts";
import type { Places } from "./nobodywho/config-dir.ts";
import type { RunProcess } from "./nobodywho/process-port.ts";

/** What the readers need from their surroundings. A mode whose port is missing is unavailable, and says so. */
export interface ReaderPorts {
  /** The bytes of `@evenhand/router-core/weights.bin`. */
  loadWeights?(): Uint8Array | Promise<Uint8Array>;
  readonly runProcess?: RunProcess;
  /** For checking a configuration folder. */
  places?(): Places | Promise<Places>;
  /** Asks the host's own small model. */
  complete?(request: CompletionRequest): Promise<Completion>;
  /** Asked before every reading: a failure code if that way out cannot be trusted just now. */
  whyUnsafe?(way: "process" | "network"): Promise<string | undefined>;
}

/** The person's choices about readers. */
export interface ReaderSettings {
  /** With these, `jev` goes direct; without, through NobodyWho's program. The provider `chat` is an OpenAI-compatible server. */
  readonly directJev?:
    | (Omit<JevClientOptions, "provider"> & { readonly provider?: JevClientOptions["provider"] | "chat" })
    | undefined;
  /** The folder of that program's Jev configuration, as the person gave it. */
  readonly configDir?: string | undefined;
  /** The name in that program's own receipts. */
  readonly caller?: string;
  readonly deadlineMs?: number | undefined;
}

/** A reader, and where it sends a prompt's excerpt. */
export interface OpenedReader<Opened extends Reader = Reader> {
  readonly reader: Opened;
  readonly way:
    | { readonly via: "nothing" | "local-program" | "host-model" }
    | { readonly via: "network"; readonly origin: string | undefined }
    | { readonly via: "jev-program"; readonly configDir?: string; readonly refusal?: string };
}

/** The reader of a mode. Only `builtin` is loaded up front, so that it pays for none of the others. */
export async function openReader(
  mode: Exclude<Mode, "off">,
  ports: ReaderPorts,
  settings: ReaderSettings = {},
): Promise<OpenedReader> {
  const wordModel = async (): Promise<Classifier | undefined> =>
    ports.loadWeights && createBuiltinReader(await ports.loadWeights());
  if (mode === "builtin") {
    const reader = await wordModel();
    if (!reader) throw new TypeError("The builtin reader needs the port loadWeights.");
    return { reader, way: { via: "nothing" } };
  }
  const { reader, way } = await (await import("./open-outside-reader.ts")).openOutsideReader(
    mode,
    ports,
    settings,
  );
  return { reader: mode === "haiku" ? { ...reader, filter: await wordModel() } : reader, way };
}
