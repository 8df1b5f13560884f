import { type JudgeSettings, type OpenJudge, openJudge } from "@evenhand/jev-client";
import type { Mode } from "../model/mode.ts";
import { asModel } from "../reading/option-reader.ts";
import { judgeReader } from "../reading/poll.ts";
import { PURPOSE } from "../reading/questions.ts";
import type { ModelReader } from "../reading/reader.ts";
import { createBuiltinReader } from "./builtin/builtin-reader.ts";
import { checkConfigDir } from "./nobodywho/config-dir.ts";
import { createNobodyWhoReader } from "./nobodywho/nobodywho-reader.ts";
import { type OpenedReader, type ReaderPorts, type ReaderSettings, unavailable } from "./reader-ports.ts";

/** A server is asked each question alone, where they would see each other. Any other judge gets one request an order. */
const judgeOf = (settings: JudgeSettings): OpenJudge =>
  openJudge({ purpose: PURPOSE, oneByOne: !settings.judge && !settings.complete, ...settings });

function openNetwork(
  settings: JudgeSettings,
  ports: ReaderPorts,
  deadlineMs: number | undefined,
): OpenedReader {
  const judge = judgeOf({ transport: ports.openTransport?.(), ...settings });
  const { url = "" } = judge;
  const reader: ModelReader = {
    kind: "model",
    provider: judge.provider === "none" ? "jev" : judge.provider,
    async poll(survey) {
      // A project's settings can change within a session.
      const failure = await ports.whyUnsafe?.();
      return failure ? { answers: {}, failure } : judgeReader(judge, deadlineMs).poll(survey);
    },
  };
  return { reader, way: { via: "network", origin: URL.canParse(url) ? new URL(url).origin : undefined } };
}

/** The reader of a mode. In `haiku`, the word model is its filter. */
export async function openReader(
  mode: Exclude<Mode, "off">,
  ports: ReaderPorts,
  settings: ReaderSettings = {},
): Promise<OpenedReader> {
  const { loadWeights, complete, runProcess, places } = ports;
  const { directJev, deadlineMs, configDir: given = "" } = settings;
  if (mode === "builtin" || mode === "haiku") {
    const wordModel = loadWeights && createBuiltinReader(await loadWeights());
    if (mode === "builtin") {
      if (!wordModel) throw new TypeError("The builtin reader needs the port loadWeights.");
      return { reader: wordModel, way: { via: "nothing" } };
    }
    if (!complete) return unavailable(mode, "not_offered");
    const judge = { ...judgeOf({ provider: "host", complete }), provider: mode };
    return { reader: { ...judgeReader(judge, deadlineMs), filter: wordModel }, way: { via: "host-model" } };
  }
  if (mode === "jev" && directJev) return openNetwork(directJev, ports, deadlineMs);
  if (!runProcess) return unavailable(mode, "not_offered");
  const { path: configDir, refusal }: { path?: string; refusal?: string } =
    mode === "jev" && given.trim() && places ? await checkConfigDir(given, await places()) : {};
  return {
    reader: asModel(createNobodyWhoReader(mode, runProcess, { ...settings, configDir })),
    way: mode === "jev" ? { via: "jev-program", configDir, refusal } : { via: "local-program" },
  };
}
