import { providerFor } from "@evenhand/jev-client";
import type { Mode } from "../model/mode.ts";
import type { OptionReader } from "../reading/reader.ts";
import { unavailableReader } from "../reading/unavailable-reader.ts";
import { connectJevReader } from "./jev/connect.ts";
import { connectChatReader, createLanguageModelReader } from "./language-model/language-model-reader.ts";
import { checkConfigDir } from "./nobodywho/config-dir.ts";
import { createNobodyWhoReader } from "./nobodywho/nobodywho-reader.ts";
import type { OpenedReader, ReaderPorts, ReaderSettings } from "./open-reader.ts";

const lacking = (mode: Mode): OpenedReader<OptionReader> => ({
  reader: unavailableReader(mode, "not_offered"),
  way: { via: "nothing" },
});

/** A project's settings can change within a session, so they are checked for every reading. */
function guarded(reader: OptionReader, way: "process" | "network", { whyUnsafe }: ReaderPorts): OptionReader {
  if (!whyUnsafe) return reader;
  return {
    ...reader,
    async ask(request) {
      const failure = await whyUnsafe(way);
      return (failure ? unavailableReader(reader.provider, failure) : reader).ask(request);
    },
  };
}

function connect(
  { provider, ...options }: NonNullable<ReaderSettings["directJev"]>,
  deadlineMs: number | undefined,
): { reader: OptionReader; url: string | undefined } {
  if (provider === "chat")
    return { reader: connectChatReader({ ...options, deadlineMs }), url: options.baseUrl };
  const reader = connectJevReader({ ...options, provider, deadlineMs });
  // A reader that is still called `jev` had its options refused, and so has no provider to look up.
  const usual = reader.provider === "jev" ? undefined : providerFor({ ...options, provider }).baseUrl;
  return { reader, url: options.baseUrl ?? usual };
}

function overNetwork(
  { reader, url = "" }: ReturnType<typeof connect>,
  ports: ReaderPorts,
): OpenedReader<OptionReader> {
  const origin = URL.canParse(url) ? new URL(url).origin : undefined;
  return { reader: guarded(reader, "network", ports), way: { via: "network", origin } };
}

async function openProgram(
  mode: "jev" | "nobodywho",
  ports: ReaderPorts,
  { configDir: given, caller, deadlineMs }: ReaderSettings,
): Promise<OpenedReader<OptionReader>> {
  const { runProcess: run, places } = ports;
  if (!run) return lacking(mode);
  const check = mode === "jev" && given?.trim() && places ? await checkConfigDir(given, await places()) : {};
  const { path: configDir, refusal }: { path?: string; refusal?: string } = check;
  return {
    reader: guarded(createNobodyWhoReader({ mode, run, configDir, caller, deadlineMs }), "process", ports),
    way: mode === "jev" ? { via: "jev-program", configDir, refusal } : { via: "local-program" },
  };
}

export async function openOutsideReader(
  mode: Exclude<Mode, "off" | "builtin">,
  ports: ReaderPorts,
  settings: ReaderSettings,
): Promise<OpenedReader<OptionReader>> {
  const { directJev, deadlineMs } = settings;
  if (mode === "jev" && directJev) return overNetwork(connect(directJev, deadlineMs), ports);
  if (mode !== "haiku") return openProgram(mode, ports, settings);
  if (!ports.complete) return lacking(mode);
  const reader = createLanguageModelReader({ provider: mode, complete: ports.complete, deadlineMs });
  return { reader, way: { via: "host-model" } };
}
