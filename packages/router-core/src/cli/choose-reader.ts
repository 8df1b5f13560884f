import { type Assessment, assess } from "../advice/assess.ts";
import { consult } from "../advice/consult.ts";
import { type Decision, decide } from "../advice/decide.ts";
import type { HostProfile } from "../hosts/host-profile.ts";
import { parseMode } from "../model/mode.ts";
import { loadBuiltinReader } from "../readers/builtin/load-builtin-reader.ts";
import type { Reader } from "../reading/reader.ts";
import { describeFailure } from "./describe-failure.ts";
import { judgeSettings, parseWhole, type ReaderFlags } from "./flags.ts";
import { InputError, warn } from "./output.ts";
import type { PromptRow } from "./read-rows.ts";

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
  const { NODE_READER_PORTS } = await import("../readers/node-ports.ts");
  const { reader, way } = await openReader(mode, NODE_READER_PORTS, {
    directJev: judge.provider || (isNamed && flags["config-dir"] === undefined) ? judge : undefined,
    configDir: flags["config-dir"] ?? DECISION_ROUTER_CONFIG_DIR,
    deadlineMs,
  });
  if (way.via === "jev-program" && way.refusal) warn(`the configuration folder is not used: ${way.refusal}`);
  return withFilter(reader, flags);
}

/**
 * The steps of `advise`, which keep the assessment: a second one would make V8 compile the patterns anew. It says once
 * for each cause that the reader failed, and what to do.
 */
export function adviserWith(
  reader: Reader | undefined,
  host: HostProfile,
): (row: PromptRow) => Promise<{ decision: Decision; assessment: Assessment }> {
  const said = new Set<string>();
  return async ({ prompt, afterChange }) => {
    const assessment = assess(prompt, { afterChange }, host);
    const decision = decide(assessment, await consult(reader, prompt, assessment), host);
    const failure = decision.reading?.failure;
    if (reader && failure && !said.has(failure)) {
      said.add(failure);
      warn(`the reader failed, so the rules decide ${describeFailure(reader.provider, failure)}`);
    }
    return { decision, assessment };
  };
}
