import { text as readText } from "node:stream/consumers";
import { bothOrders, choice, type Question, score } from "@evenhand/jev-client";
import * as z from "zod/mini";
import { areIds } from "../../reading/questions.ts";
import { InputError } from "../input-error.ts";
import { decodeText, readChunks } from "../read-input.ts";

const MAX_BYTES = 1024 * 1024;
const SHAPES =
  'a text (for yes or no), {"question", "options": [two or more]} or {"question", "levels": [2 to 10]}';

const text = z.string().check(z.trim(), z.minLength(1));
const Written = z.union([
  text,
  z.strictObject({ question: text, options: z.optional(z.union([z.array(text), z.record(text, text)])) }),
  z.strictObject({ question: text, levels: z.array(text).check(z.maxLength(10)) }),
]);

/** One question of the file. It is always asked in both orders. */
export interface Asked {
  readonly name: string;
  /** The name may be any text, which an id may not. */
  readonly id: string;
  readonly question: Question;
  /** Its possible answers, as they are written in a cell. */
  readonly answers: readonly string[];
}

function askedOf(name: string, written: z.infer<typeof Written>): Omit<Asked, "id"> {
  const given: Exclude<typeof written, string> =
    typeof written === "string" ? { question: written } : written;
  if ("levels" in given)
    return { name, question: bothOrders(score(given.question, given.levels)), answers: given.levels };
  const listed = given.options ?? ["yes", "no"];
  const options = Array.isArray(listed)
    ? listed.map((label) => ({ label }))
    : Object.entries(listed).map(([label, description]) => ({ label, description }));
  return {
    name,
    question: bothOrders(choice(given.question, options)),
    answers: options.map(({ label }) => label),
  };
}

async function readObject(path: string): Promise<Record<string, unknown>> {
  const source = await readText(decodeText(path, readChunks(path, { limit: MAX_BYTES })));
  try {
    return z.record(z.string(), z.unknown()).safeParse(JSON.parse(source)).data ?? {};
  } catch (error) {
    throw new InputError(`${path} is not valid JSON: ${(error as Error).message}`);
  }
}

export async function readQuestions(path: string): Promise<Asked[]> {
  const named = Object.entries(await readObject(path));
  if (named.length === 0)
    throw new InputError(
      `${path} must be a JSON object that names each question, as in {"urgent": "Is it urgent?"}`,
    );
  return named.map(([name, value], index) => {
    const written = Written.safeParse(value).data;
    const asked = written && askedOf(name, written);
    if (!asked || asked.answers.length < 2) throw new InputError(`${path}: "${name}" must be ${SHAPES}`);
    if (new Set(asked.answers.map((answer) => answer.toLowerCase())).size < asked.answers.length)
      throw new InputError(`${path}: "${name}" has the same answer twice`);
    return { ...asked, id: areIds(named.map(([each]) => each)) ? name : `question_${index + 1}` };
  });
}
