import type { JudgeSettings } from "@evenhand/jev-client";
import type { Decision } from "../advice/decide.ts";
import { parseMode } from "../model/mode.ts";
import { loadBuiltinReader } from "../readers/builtin/load-builtin-reader.ts";
import { NODE_READER_PORTS } from "../readers/node-ports.ts";
import type { Reader } from "../reading/reader.ts";
import { parseWhole } from "./flags.ts";
import { InputError, warn } from "./output.ts";

export const JUDGE_OPTIONS = {
  reader: { type: "string" },
  timeout: { type: "string" },
  "base-url": { type: "string" },
  model: { type: "string" },
} as const;
export const READER_OPTIONS = {
  ...JUDGE_OPTIONS,
  "config-dir": { type: "string" },
  filter: { type: "boolean" },
} as const;

export type ReaderFlags = Partial<Record<keyof typeof JUDGE_OPTIONS | "config-dir", string>> & {
  filter?: boolean;
};

/** The judge that the flags name: a chat server, or else whatever the `TYPESAFE_*` variables say. */
export function judgeSettings({ reader, "base-url": baseUrl, model }: ReaderFlags): JudgeSettings {
  if (reader?.trim().toLowerCase() === "chat") {
    if (!baseUrl) throw new InputError("--reader chat needs --base-url, such as http://127.0.0.1:8080");
    return { provider: "chat", baseUrl, model, apiKey: process.env.EVENHAND_API_KEY };
  }
  // Ignoring these would send text elsewhere than the person meant.
  if (baseUrl !== undefined || model !== undefined)
    throw new InputError(
      "--base-url and --model go with --reader chat; for jev, set TYPESAFE_BASE_URL and TYPESAFE_DEFAULT_MODEL",
    );
  return {};
}

export function withFilter(reader: Reader | undefined, { filter }: ReaderFlags): Reader | undefined {
  if (!filter) return reader;
  if (reader?.kind !== "model")
    throw new InputError("--filter goes with --reader jev, chat or nobodywho, or --replay");
  return { ...reader, filter: loadBuiltinReader() };
}

/** Undefined for `off`: the rules alone. */
export async function chooseReader(flags: ReaderFlags): Promise<Reader | undefined> {
  const judge = judgeSettings(flags);
  const mode = judge.provider ? "jev" : parseMode(flags.reader ?? "builtin");
  const deadlineMs = parseWhole("timeout", flags.timeout, "milliseconds");
  if (mode === "off") return withFilter(undefined, flags);
  if (mode === "builtin") return withFilter(loadBuiltinReader(), flags);
  if (mode !== "jev" && mode !== "nobodywho")
    throw new InputError("--reader takes off, builtin, nobodywho, jev or chat");
  const { TYPESAFE_API_KEY, TYPESAFE_BASE_URL, TYPESAFE_PROVIDER, DECISION_ROUTER_CONFIG_DIR } = process.env;
  const isNamed = [TYPESAFE_API_KEY, TYPESAFE_BASE_URL, TYPESAFE_PROVIDER].some((value) => value?.trim());
  // On demand, so that the built-in reader pays for none of the others.
  const { openReader } = await import("../readers/open-reader.ts");
  const { reader, way } = await openReader(mode, NODE_READER_PORTS, {
    directJev: judge.provider || (isNamed && flags["config-dir"] === undefined) ? judge : undefined,
    configDir: flags["config-dir"] ?? DECISION_ROUTER_CONFIG_DIR,
    deadlineMs,
  });
  if (way.via === "jev-program" && way.refusal) warn(`the configuration folder is not used: ${way.refusal}`);
  return withFilter(reader, flags);
}

/** Says once for each cause that the reader failed, and what to do. */
export function createFailureWarner(reader: Reader | undefined): (decision: Decision) => Promise<Decision> {
  const said = new Set<string>();
  return async (decision) => {
    const failure = decision.reading?.failure;
    if (reader && failure && !said.has(failure)) {
      said.add(failure);
      // The words come with the judge's code, which the built-in reader must not wait for.
      const { describeFailure } = await import("./describe-failure.ts");
      warn(`the reader failed, so the rules decide ${describeFailure(reader.provider, failure)}`);
    }
    return decision;
  };
}
