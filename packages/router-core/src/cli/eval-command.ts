import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { passesFilter } from "../advice/consult.ts";
import { evaluate, type Labels, type Result } from "../evaluation/evaluate.ts";
import { NEUTRAL_HOST } from "../hosts/neutral.ts";
import { ROUTES } from "../model/route.ts";
import { EXAMPLES_FILE } from "../package-files.ts";
import { adviserWith } from "./choose-reader.ts";
import { createProgress, percent } from "./display.ts";
import { openEvalReader } from "./eval-reader.ts";
import { parseShare, READER_OPTIONS } from "./flags.ts";
import { formatEvaluation } from "./format-evaluation.ts";
import { EXIT, InputError, print, printJson, warn } from "./output.ts";
import {
  type Fields,
  fieldOf,
  flagField,
  type PromptRow,
  promptOf,
  readEveryRow,
  textField,
} from "./read-rows.ts";

const EVAL_OPTIONS = {
  ...READER_OPTIONS,
  record: { type: "string" },
  replay: { type: "string" },
  "key-file": { type: "string" },
  "min-accuracy": { type: "string" },
} as const;

function routeOf(fields: Fields): Labels["route"] {
  const label = textField(fields, "route").trim().toLowerCase();
  const route = ROUTES.find((name) => name === label);
  if (!route)
    throw new InputError(`"route" is ${JSON.stringify(label.slice(0, 20))}, not one of ${ROUTES.join(", ")}`);
  return route;
}

/** Only a message after a change can be a complaint, so that label implies `afterChange`. */
export function labelledRowOf(fields: Fields): PromptRow & Labels {
  const given = flagField(fields, "complaint");
  const { prompt, afterChange = given !== undefined } = promptOf(fields);
  const complaint = afterChange ? given : undefined;
  const isComplaintOnly = complaint !== undefined && fieldOf(fields, "route") === undefined;
  return { prompt, afterChange, route: isComplaintOnly ? undefined : routeOf(fields), complaint };
}

export async function evalCommand(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: EVAL_OPTIONS, allowPositionals: true });
  if (positionals.length > 1) throw new InputError("eval takes one file");
  const minimum = parseShare("min-accuracy", values["min-accuracy"] ?? "0");

  const [path = fileURLToPath(EXAMPLES_FILE)] = positionals;
  if (positionals.length === 0)
    warn("no file given, so these are the model-written examples, which are easier than real prompts");
  const rows = await readEveryRow(path, labelledRowOf);

  const { reader, flush } = await openEvalReader(values);
  const wordModel = reader?.kind === "classifier" ? reader : reader?.filter;
  const advise = adviserWith(reader, NEUTRAL_HOST);
  const results: Result[] = [];
  const progress = createProgress();
  try {
    for (const row of rows) {
      progress.show(results.length, rows.length);
      const { decision, assessment } = await advise(row);
      await flush?.();
      results.push({ ...row, decision, passesFilter: wordModel && passesFilter(wordModel, assessment) });
    }
  } finally {
    progress.clear();
  }
  const evaluation = evaluate(results, reader);
  if (values.json) printJson(evaluation);
  else print(formatEvaluation(evaluation));

  const lowest = Math.min(evaluation.accuracy.rate ?? 1, evaluation.complaints?.accuracy.rate ?? 1);
  if (lowest >= minimum) return EXIT.ok;
  warn(`accuracy ${percent(lowest)} is below the minimum of ${percent(minimum)}`);
  return EXIT.checkFailed;
}
