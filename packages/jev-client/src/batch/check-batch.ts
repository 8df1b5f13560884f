import { JevError } from "../http/jev-error.ts";
import { planOrders } from "../system-one/orders.ts";
import { checkNames, checkTimeout } from "../system-one/settings.ts";

const NAMES = [
  "questions",
  "state",
  "id",
  "journal",
  "perSecond",
  "maxConcurrency",
  "maxTokens",
  "timeoutMs",
  "signal",
  "onProgress",
];

const invalid = (message: string): JevError => new JevError("invalid_config", message);

/** A misspelt budget or journal would otherwise show only on the bill. */
export function checkBatch(rows: unknown, options: object): void {
  checkNames(options, NAMES);
  const given = options as Record<string, unknown>;
  if (!(rows instanceof Object && (Symbol.iterator in rows || Symbol.asyncIterator in rows)))
    throw invalid("The rows must be an array, an iterable or a stream.");
  for (const name of ["state", "id", "onProgress"])
    if (given[name] != null && typeof given[name] !== "function")
      throw invalid(`${name} must be a function.`);
  for (const name of ["perSecond", "maxConcurrency", "maxTokens"])
    if (given[name] !== undefined && !(typeof given[name] === "number" && given[name] > 0))
      throw invalid(`${name} must be a number above 0.`);
  if (given.journal !== undefined && (typeof given.journal !== "string" || given.journal === ""))
    throw invalid("journal must be the path of a file.");
  if (given.timeoutMs !== undefined) checkTimeout(given.timeoutMs as number);
  planOrders(given.questions as never, { isTogether: false });
}
