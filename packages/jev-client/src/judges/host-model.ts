import { invalidConfig } from "../http/jev-error.ts";
import type { Answer } from "../system-one/answers.ts";
import { fieldsOf, parseJson } from "../system-one/fields.ts";
import { answerOf, rowOfChoice } from "../system-one/probabilities.ts";
import { labelsOf, optionsOf, type Question } from "../system-one/questions.ts";
import { writeRequest } from "../system-one/write-request.ts";
import type { JudgeSettings, Vote } from "./judge.ts";
import { asJevError } from "./own-judge.ts";
import { GENERAL, quote, showOption } from "./prompt.ts";

const NOT_LENT = "The provider host needs a function complete that can ask a model.";

function answerFrom(said: unknown, question: Question): Answer | undefined {
  if (typeof said !== "string" && typeof said !== "number") return undefined;
  const labels = labelsOf(question);
  const loosely = (text: string | number): string => String(text).trim().toLowerCase();
  const alike = labels.filter((label) => loosely(label) === loosely(said));
  const picked = alike.find((label) => alike.length === 1 || label === said);
  return picked === undefined ? undefined : answerOf(question, rowOfChoice(picked, labels));
}

/** Votes through a port that gives text alone. */
export function hostModel(complete: JudgeSettings["complete"], purpose: string): Vote {
  if (!complete) throw invalidConfig(NOT_LENT);
  return async (ballot, { signal, remainingMs }) => {
    writeRequest(ballot, GENERAL);
    const { state, questions } = ballot;
    // Keys that the quoted text does not use, so that an answer planted there and echoed back is no answer.
    const taken = new Set(quote([state, Object.values(questions)]).match(/\b\w+(?=\\*["']\s*:)/g));
    const asked = Object.entries(questions).map(([id, question]) => {
      const word = id.replace(/\W/g, "_");
      let key = word;
      for (let count = 2; taken.has(key); count++) key = `${word}_${count}`;
      taken.add(key);
      return { id, key, question };
    });
    const lines = asked.map(
      ({ key, question }) =>
        `${key}: ${quote(question.instructions)} Options: ${optionsOf(question).map(showOption).join(", ")}.\n`,
    );
    // The shape is stated here and checked below, because not every host enforces a schema.
    const shape = `Reply with a JSON object whose keys are ${asked.map(({ key }) => `"${key}"`).join(", ")}, each with one of its options as a string.`;
    const completion = await complete({
      system: `${purpose} Reply with one JSON object and nothing else.`,
      prompt: `${quote(state)}\n\n${lines.join("")}\n${shape}`,
      timeoutMs: remainingMs(),
      signal,
    });
    if ("failure" in completion)
      throw completion.failure === "not_offered"
        ? invalidConfig(NOT_LENT)
        : asJevError({ code: completion.failure });
    const { text, model, usage } = completion;
    // Models like to wrap JSON in a code fence. Two objects do not parse, so neither is picked from.
    const said = fieldsOf(parseJson(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1)));
    const answers = asked.map(({ id, key, question }) => [id, answerFrom(said[key], question)]);
    return { answers: Object.fromEntries(answers), model, usage };
  };
}
