import { parseArgs } from "node:util";
import { type Examination, examineReader } from "../evaluation/readings.ts";
import { chooseReader } from "./choose-reader.ts";
import { describeFailure } from "./describe-failure.ts";
import { counted, table } from "./display.ts";
import { READER_OPTIONS } from "./flags.ts";
import { EXIT, print, printJson } from "./output.ts";

const VERDICTS = {
  ok: "does not follow position",
  "follows-position": "follows position, so its readings will be discarded",
  "not-judging": "says yes to nearly everything, so its readings will be discarded",
};

function describe({ status, provider, model, failure, readings }: Examination): string {
  if (status === "unreachable") return `unreachable ${describeFailure(provider, failure ?? "unknown")}`;
  if (!readings) return "reachable; it is shown no options, so it has no position to follow";
  const figures = `orders agree ${counted(readings.orderAgreement)}, ${readings.latencyMs?.p50} ms a reading`;
  return `reachable (${[provider, model].filter(Boolean).join(", ")}); ${VERDICTS[status]}: ${figures}`;
}

export async function doctorCommand(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: READER_OPTIONS });
  const results: (Examination & { reader: string })[] = [];
  for (const name of values.reader === undefined ? ["builtin", "nobodywho", "jev"] : [values.reader]) {
    const reader = await chooseReader({ ...values, reader: name });
    if (reader) results.push({ reader: name, ...(await examineReader(reader)) });
  }
  if (values.json) printJson({ readers: results });
  else
    print(table(results.map((result) => [result.reader, describe(result)])) || "off has no reader to check");

  // A reader that was neither asked about nor installed is no fault.
  const isFault = ({ status, failure }: Examination): boolean =>
    status !== "ok" && (values.reader !== undefined || failure !== "not_installed");
  return results.some(isFault) ? EXIT.checkFailed : EXIT.ok;
}
