import { type JudgeSettings, openJudge } from "@evenhand/jev-client";
import type { Mode } from "../model/mode.ts";
import { judgeReader } from "../reading/judge-reader.ts";
import { PURPOSE } from "../reading/questions.ts";
import type { Classifier, OptionReader } from "../reading/reader.ts";
import { unavailableReader } from "../reading/unavailable-reader.ts";
import { createBuiltinReader } from "./builtin/builtin-reader.ts";
import { checkConfigDir } from "./nobodywho/config-dir.ts";
import { createNobodyWhoReader } from "./nobodywho/nobodywho-reader.ts";
import type { OpenedReader, ReaderPorts, ReaderSettings } from "./reader-ports.ts";

export type { OpenedReader } from "./reader-ports.ts";

type Opened = OpenedReader<OptionReader<string>>;

const lacking = (mode: Mode): Opened => ({
  reader: unavailableReader(mode, "not_offered"),
  way: { via: "nothing" },
});

/** A project's settings can change within a session, so they are checked for every reading. */
function guarded(
  reader: Opened["reader"],
  way: "process" | "network",
  { whyUnsafe }: ReaderPorts,
): Opened["reader"] {
  if (!whyUnsafe) return reader;
  return {
    ...reader,
    async ask(request) {
      const failure = await whyUnsafe(way);
      return (failure ? unavailableReader(reader.provider, failure) : reader).ask(request);
    },
  };
}

function throughJudge(
  settings: JudgeSettings,
  deadlineMs: number | undefined,
): { reader: Opened["reader"]; url?: string } {
  const judge = openJudge({ purpose: PURPOSE, oneByOne: true, ...settings });
  return { reader: judgeReader(judge, deadlineMs), url: judge.url };
}

async function openProgram(
  mode: "jev" | "nobodywho",
  ports: ReaderPorts,
  { configDir: given, caller, deadlineMs }: ReaderSettings,
): Promise<Opened> {
  const { runProcess: run, places } = ports;
  if (!run) return lacking(mode);
  const check = mode === "jev" && given?.trim() && places ? await checkConfigDir(given, await places()) : {};
  const { path: configDir, refusal }: { path?: string; refusal?: string } = check;
  return {
    reader: guarded(createNobodyWhoReader(mode, run, { configDir, caller, deadlineMs }), "process", ports),
    way: mode === "jev" ? { via: "jev-program", configDir, refusal } : { via: "local-program" },
  };
}

async function openOutsideReader(
  mode: Exclude<Mode, "off" | "builtin">,
  ports: ReaderPorts,
  settings: ReaderSettings,
): Promise<Opened> {
  const { directJev, deadlineMs } = settings;
  if (mode === "jev" && directJev) {
    const { reader, url = "" } = throughJudge(directJev, deadlineMs);
    const origin = URL.canParse(url) ? new URL(url).origin : undefined;
    const provider = reader.provider === "none" ? mode : reader.provider;
    return { reader: guarded({ ...reader, provider }, "network", ports), way: { via: "network", origin } };
  }
  if (mode !== "haiku") return openProgram(mode, ports, settings);
  if (!ports.complete) return lacking(mode);
  const { reader } = throughJudge({ provider: "host", complete: ports.complete }, deadlineMs);
  return { reader: { ...reader, provider: mode }, way: { via: "host-model" } };
}

/** The reader of a mode. In `haiku`, the word model is its filter. */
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
  const { reader, way } = await openOutsideReader(mode, ports, settings);
  return { reader: mode === "haiku" ? { ...reader, filter: await wordModel() } : reader, way };
}
