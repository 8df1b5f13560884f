import { parseArgs } from "node:util";
import { type Assessment, assess } from "../advice/assess.ts";
import { consult, outboundFor } from "../advice/consult.ts";
import { type Decision, decide } from "../advice/decide.ts";
import { COMMAND_LINE_HOST } from "../hosts/command-line.ts";
import { FEATURES } from "../model/route.ts";
import { MAX_PROMPT_BYTES } from "../prompt/take-in.ts";
import type { Reader } from "../reading/reader.ts";
import { type Reading, runClassifier } from "../reading/reading.ts";
import { chooseReader, createFailureWarner, READER_OPTIONS } from "./choose-reader.ts";
import { formatDecision } from "./format-decision.ts";
import { EXIT, InputError, print, printJson, warn } from "./output.ts";
import { readChunks } from "./read-input.ts";
import { type PromptRow, promptOf, streamRows } from "./read-rows.ts";

const ROUTE_OPTIONS = {
  ...READER_OPTIONS,
  json: { type: "boolean" },
  batch: { type: "string" },
  "after-change": { type: "boolean" },
} as const;

/** The built-in reader costs nothing, so its strengths are shown even where the rules left it no say. */
function readingToShow(
  decision: Decision,
  { message }: Assessment,
  reader: Reader | undefined,
): Reading | null {
  const isUnasked = decision.source === "rules" && reader?.kind === "classifier";
  return isUnasked ? runClassifier(reader, FEATURES, message) : decision.reading;
}

/** The words on the command line, or else standard input. */
async function readPrompt(words: readonly string[]): Promise<string> {
  if (words.length === 0 && process.stdin.isTTY)
    throw new InputError("give a prompt, as an argument or on stdin");
  if (words.length > 0 && words.join() !== "-") return promptOf({ prompt: words.join(" ") }).prompt;
  const chunks: Buffer[] = [];
  for await (const chunk of readChunks("-", { limit: MAX_PROMPT_BYTES, name: "the prompt" }))
    chunks.push(chunk);
  return new TextDecoder().decode(Buffer.concat(chunks));
}

export async function routeCommand(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: ROUTE_OPTIONS, allowPositionals: true });
  const reader = await chooseReader(values);
  const warnOfFailure = createFailureWarner(reader);
  // The steps of `advise`, since the assessment is needed again, and a second one makes V8 compile the patterns anew.
  async function route({ prompt, afterChange }: PromptRow): Promise<[Decision, Assessment]> {
    const assessment = assess(prompt, { afterChange }, COMMAND_LINE_HOST);
    const consulted = await consult(reader, prompt, assessment);
    return [await warnOfFailure(decide(assessment, consulted, COMMAND_LINE_HOST)), assessment];
  }
  const { batch, "after-change": afterChange } = values;
  if (batch !== undefined) {
    if (positionals.length > 0) throw new InputError("give a prompt or --batch, not both");
    let exit: number = EXIT.ok;
    // A broken row keeps its place in the output, so results always line up with rows.
    const rows = streamRows(batch, promptOf, (error) => {
      warn(error);
      exit = EXIT.badInput;
      return printJson({ error });
    });
    for await (const row of rows)
      await printJson((await route({ ...row, afterChange: row.afterChange ?? afterChange }))[0]);
    return exit;
  }
  const prompt = await readPrompt(positionals);
  const [decision, assessment] = await route({ prompt, afterChange });
  const outbound = outboundFor(prompt, assessment);
  if (values.json) printJson({ ...decision, outbound });
  else print(formatDecision(decision, readingToShow(decision, assessment, reader), outbound));
  return EXIT.ok;
}
