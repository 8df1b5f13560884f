import { parseArgs } from "node:util";
import { systemClock } from "@evenhand/jev-client/timing";
import { type Assessment, assess } from "../advice/assess.ts";
import type { Decision } from "../advice/decide.ts";
import { previewAssessed, routeAssessed, routePrompt } from "../advice/route-prompt.ts";
import { COMMAND_LINE_HOST } from "../hosts/default-host.ts";
import { FEATURES } from "../model/route.ts";
import type { Reader } from "../reading/reader.ts";
import type { Reading } from "../reading/reading.ts";
import { runClassifier } from "../reading/take-reading.ts";
import { chooseReader, createFailureWarner, READER_OPTIONS } from "./choose-reader.ts";
import { formatDecision } from "./format-decision.ts";
import { EXIT, InputError } from "./input-error.ts";
import { print, printJson } from "./output.ts";
import { readPrompt } from "./read-input.ts";

const ROUTE_OPTIONS = {
  ...READER_OPTIONS,
  json: { type: "boolean" },
  batch: { type: "string" },
} as const;

/** The built-in reader costs nothing, so its strengths are shown even where the rules left it no say. */
function readingToShow(
  decision: Decision,
  { message }: Assessment,
  reader: Reader | undefined,
): Reading | null {
  const isUnasked = decision.source === "rules" && reader?.kind === "classifier";
  return isUnasked ? runClassifier(reader, FEATURES, message, systemClock) : decision.reading;
}

export async function routeCommand(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: ROUTE_OPTIONS, allowPositionals: true });
  const reader = await chooseReader(values);
  const options = { reader, host: COMMAND_LINE_HOST };
  const warnOfFailure = createFailureWarner(reader);
  if (values.batch !== undefined) {
    if (positionals.length > 0) throw new InputError("give a prompt or --batch, not both");
    const { routeBatch } = await import("./route-batch.ts");
    return routeBatch(values.batch, async ({ prompt, afterChange }) =>
      warnOfFailure(await routePrompt(prompt, { ...options, afterChange })),
    );
  }
  const prompt = await readPrompt(positionals);
  // Assessed once for all three uses: running the patterns again makes V8 compile them a second time.
  const assessment = assess(prompt, {}, options.host);
  const decision = warnOfFailure(await routeAssessed(prompt, assessment, options));
  const outbound = previewAssessed(prompt, assessment);
  if (values.json) printJson({ ...decision, outbound });
  else print(formatDecision(decision, readingToShow(decision, assessment, reader), outbound));
  return EXIT.ok;
}
