import { InputError } from "../input-error.ts";
import { fieldOf, normalise } from "../read-rows.ts";
import { labelIn } from "./labels.ts";
import { type Asked, readQuestions } from "./questions-file.ts";
import { columnOf, openSheet, type Sheet, type SheetRow } from "./sheet.ts";

/** A job whose every row has been checked, and of which nothing has been sent. */
export interface Plan {
  readonly sheet: Sheet;
  readonly questions: readonly Asked[];
  readonly rowCount: number;
  /** The names of the columns that are added. */
  readonly added: readonly string[];
  /** What the judge is sent of a row; an empty text if it has nothing to send. */
  stateOf(row: SheetRow): string | object;
  labelOf(row: SheetRow, question: Asked): string | undefined;
}

interface PlanFlags {
  readonly questions: string;
  readonly text?: readonly string[];
  readonly labels?: readonly string[];
}

const listed = ({ columns }: Sheet): string =>
  columns
    .slice(0, 12)
    .map((column) => JSON.stringify(column.slice(0, 40)))
    .join(", ");

/** `COLUMN`, or `QUESTION=COLUMN`. */
function labelColumns(given: readonly string[], questions: readonly Asked[]): Map<Asked, string> {
  return new Map(
    given.map((flag) => {
      const [, name = flag, column = flag] = /^([^=]+)=(.+)$/.exec(flag) ?? [];
      const isOnly = questions.length === 1 && column === flag;
      const question = isOnly ? questions[0] : questions.find((each) => each.name === name);
      if (!question)
        throw new InputError(
          `--labels takes QUESTION=COLUMN; the questions are ${questions.map((each) => each.name).join(", ")}`,
        );
      return [question, column];
    }),
  );
}

export async function planJob(path: string, flags: PlanFlags): Promise<Plan> {
  const questions = await readQuestions(flags.questions);
  const sheet = await openSheet(path);
  if (sheet.columns.length === 0) throw new InputError(`${path} has no rows`);
  const labelled = labelColumns(flags.labels ?? [], questions);
  // Never every column by default: the others may hold what should not leave, or the true answer.
  const texts = flags.text ?? ["text"];
  const leaked = [...labelled.values()].find((name) =>
    texts.some((text) => normalise(text) === normalise(name)),
  );
  if (leaked) throw new InputError(`"${leaked}" cannot be both the text and the labels`);
  const added = [...questions.flatMap(({ name }) => [`${name}_answer`, `${name}_confidence`]), "ask_error"];
  const named = [...texts, ...labelled.values()];
  const unseen = new Set(named.filter((name) => !columnOf(sheet, name)));

  function stateOf({ fields }: SheetRow): string | object {
    const cells = texts
      .map((name) => fieldOf(fields, name) ?? "")
      .map((cell) => (typeof cell === "object" ? cell : String(cell).trim()));
    if (cells.length > 1 && cells.some(Boolean))
      return Object.fromEntries(texts.map((name, index) => [name, cells[index]]));
    return cells[0] ?? "";
  }

  function labelOf({ fields, line }: SheetRow, question: Asked): string | undefined {
    const column = labelled.get(question);
    return column === undefined ? undefined : labelIn(fieldOf(fields, column), question, `${path}:${line}`);
  }

  let rowCount = 0;
  for await (const row of sheet.rows()) {
    rowCount += 1;
    const taken = added.find((name) => Object.hasOwn(row.fields, name));
    if (taken)
      throw new InputError(`${path} already has "${taken}"; give the file without answers, or rename it`);
    // In JSON Lines, a key may first appear in a later row.
    for (const name of unseen) if (fieldOf(row.fields, name) !== undefined) unseen.delete(name);
    for (const question of labelled.keys()) labelOf(row, question);
  }
  const [missing] = unseen;
  if (missing !== undefined)
    throw new InputError(
      `${path} has no column "${missing}"${texts.includes(missing) ? " (name the one to send with --text)" : ""}; its first row names ${listed(sheet)}`,
    );
  if (rowCount === 0) throw new InputError(`${path} has no rows`);
  return { sheet, questions, rowCount, added, stateOf, labelOf };
}
