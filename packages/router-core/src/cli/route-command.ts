import { outboundFor } from "../advice/consult.ts";
import { COMMAND_LINE_HOST } from "../hosts/command-line.ts";
import { FEATURES } from "../model/route.ts";
import { isTooLarge, MAX_PROMPT_BYTES } from "../prompt/take-in.ts";
import { runClassifier } from "../reading/reading.ts";
import { adviserWith, chooseReader } from "./choose-reader.ts";
import { READER_OPTIONS } from "./flags.ts";
import { formatDecision } from "./format-decision.ts";
import { EXIT, InputError, print, printJson, warn } from "./output.ts";
import { overLimit, readChunks } from "./read-input.ts";

const { parseArgs } = process.getBuiltinModule("node:util");

const ROUTE_OPTIONS = {
  ...READER_OPTIONS,
  batch: { type: "string" },
  "after-change": { type: "boolean" },
} as const;

/** The words on the command line, or else standard input. */
async function readPrompt(words: readonly string[]): Promise<string> {
  if (words.length === 0 && process.stdin.isTTY)
    throw new InputError("give a prompt, as an argument or on stdin");
  const given = words.join(" ");
  if (isTooLarge(given)) throw new InputError(overLimit("the prompt", MAX_PROMPT_BYTES));
  if (words.length > 0 && given !== "-") return given;
  const chunks: Buffer[] = [];
  for await (const chunk of readChunks("-", { limit: MAX_PROMPT_BYTES, name: "the prompt" }))
    chunks.push(chunk);
  return new TextDecoder().decode(Buffer.concat(chunks));
}

export async function routeCommand(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: ROUTE_OPTIONS, allowPositionals: true });
  const reader = await chooseReader(values);
  const route = adviserWith(reader, COMMAND_LINE_HOST);
  const { batch, "after-change": afterChange } = values;
  if (batch !== undefined) {
    if (positionals.length > 0) throw new InputError("give a prompt or --batch, not both");
    // On demand, as it brings the ledger's file stores.
    const { promptOf, streamRows } = await import("./read-rows.ts");
    let exit: number = EXIT.ok;
    // A broken row keeps its place in the output, so results always line up with rows.
    const rows = streamRows(batch, promptOf, (error) => {
      warn(error);
      exit = EXIT.badInput;
      return printJson({ error });
    });
    for await (const row of rows)
      await printJson((await route({ ...row, afterChange: row.afterChange ?? afterChange })).decision);
    return exit;
  }
  const prompt = await readPrompt(positionals);
  const { decision, assessment } = await route({ prompt, afterChange });
  const outbound = outboundFor(prompt, assessment);
  if (values.json) printJson({ ...decision, outbound });
  else {
    // The built-in reader costs nothing, so its strengths are shown even where the rules left it no say.
    const isUnasked = decision.source === "rules" && reader?.kind === "classifier";
    const reading = isUnasked ? runClassifier(reader, FEATURES, assessment.message) : decision.reading;
    print(formatDecision(decision, reading, outbound));
  }
  return EXIT.ok;
}
