import type { Clock } from "@evenhand/jev-client/timing";
import { surveyOf } from "./questions.ts";
import type { Reader } from "./reader.ts";
import type { Reading } from "./reading.ts";
import { askOptionReader } from "./take-reading.ts";

const PROBE_STATE = "task: Correct a spelling mistake in the README.";

/** How a reader answered one fixed question. */
export interface Probe extends Pick<Reading, "provider" | "model" | "wallMs"> {
  /** Null if the reader is up. */
  readonly failure: string | null;
}

/** Asks one fixed question that carries nothing of the user's. Never rejects. */
export async function probeReader(reader: Reader, clock: Clock): Promise<Probe> {
  if (reader.kind === "classifier")
    return { provider: reader.provider, model: null, wallMs: 0, failure: null };
  const { features, questions } = surveyOf(["security"]);
  const survey = { features, questions: questions.slice(0, 1) };
  const { provider, model, wallMs, failure } = await askOptionReader(reader, survey, PROBE_STATE, clock);
  return { provider, model, wallMs, failure };
}
