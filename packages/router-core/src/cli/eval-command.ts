import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { routePrompt } from "../advice/route-prompt.ts";
import { routeInOneOrder, summariseReadings } from "../evaluation/reading-stats.ts";
import { type Score, scoreOutcomes } from "../evaluation/score.ts";
import type { Route } from "../model/route.ts";
import { EXAMPLES_FILE } from "../package-files.ts";
import { createFailureWarner, READER_OPTIONS } from "./choose-reader.ts";
import { openEvalReader } from "./eval-reader.ts";
import { formatReport, percent, type Report } from "./format-evaluation.ts";
import { EXIT, InputError, warn } from "./input-error.ts";
import { print, printJson } from "./output.ts";
import { mapWithProgress } from "./progress.ts";
import { labelOfRow, promptOf, readEveryRow } from "./read-rows.ts";

const EVAL_OPTIONS = {
  ...READER_OPTIONS,
  record: { type: "string" },
  replay: { type: "string" },
  "key-file": { type: "string" },
  json: { type: "boolean" },
  "min-accuracy": { type: "string" },
} as const;

function parseShare(text: string): number {
  const [, digits, sign] = /^(\d*\.?\d+) ?(%?)$/.exec(text.trim()) ?? [];
  const share = sign || Number(digits) > 1 ? Number(digits) / 100 : Number(digits);
  if (!(share <= 1)) throw new InputError("--min-accuracy takes a share such as 0.75 or 75%");
  return share;
}

export async function evalCommand(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: EVAL_OPTIONS, allowPositionals: true });
  if (positionals.length > 1) throw new InputError("eval takes one file");
  const minimum = parseShare(values["min-accuracy"] ?? "0");

  const [path = fileURLToPath(EXAMPLES_FILE)] = positionals;
  if (positionals.length === 0)
    warn("no file given, so these are the model-written examples, which are easier than real prompts");
  const rows = await readEveryRow(path, (fields) => ({
    ...promptOf(fields),
    expected: labelOfRow(fields),
  }));

  const { reader, clock, flush } = await openEvalReader(values);
  const warnOfFailure = createFailureWarner(reader);
  const results = await mapWithProgress(rows, async ({ prompt, expected }) => {
    const decision = warnOfFailure(await routePrompt(prompt, { reader, clock }));
    await flush?.();
    return { expected, decision };
  });
  const scoreBy = (routeOf: (result: (typeof results)[number]) => Route): Score =>
    scoreOutcomes(results.map((result) => ({ expected: result.expected, actual: routeOf(result) })));
  const report: Report = {
    reader: reader?.provider ?? "off",
    rows: rows.length,
    ...scoreBy(({ decision }) => decision.route),
    baselines: {
      alwaysDirect: scoreBy(() => "direct"),
      rulesAlone: scoreBy(({ decision }) => (decision.source === "rules" ? decision.route : "direct")),
      oneOrder:
        reader?.kind === "options"
          ? scoreBy(({ decision: { reading, route } }) => (reading ? routeInOneOrder(reading) : route))
          : null,
    },
    readings: summariseReadings(results.flatMap(({ decision }) => decision.reading ?? [])),
  };
  if (values.json) printJson(report);
  else print(formatReport(report));

  if ((report.accuracy.rate ?? 0) >= minimum) return EXIT.ok;
  warn(`accuracy ${percent(report.accuracy.rate)} is below the minimum of ${percent(minimum)}`);
  return EXIT.checkFailed;
}
