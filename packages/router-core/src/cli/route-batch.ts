import type { Decision } from "../advice/decide.ts";
import { EXIT, warn } from "./input-error.ts";
import { printRow } from "./output.ts";
import { readChunks } from "./read-input.ts";
import { type PromptRow, promptOf, streamRows } from "./read-rows.ts";

/** Answers each row as it arrives. A broken row keeps its place in the output, so results always line up with rows. */
export async function routeBatch(
  path: string,
  route: (row: PromptRow) => Promise<Decision>,
): Promise<number> {
  let exit: number = EXIT.ok;
  for await (const row of streamRows(path, readChunks(path, {}), promptOf)) {
    if ("problem" in row) {
      warn(row.problem);
      exit = EXIT.badInput;
    }
    await printRow("problem" in row ? { error: row.problem } : await route(row.value));
  }
  return exit;
}
