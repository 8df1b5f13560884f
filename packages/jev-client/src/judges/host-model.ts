import { JevError } from "../http/jev-error.ts";
import { answerOf } from "../system-one/combine-orders.ts";
import { labelsOf, optionsOf, type Question } from "../system-one/questions.ts";
import { asJevError, type Ballot, type Vote } from "./backend.ts";
import type { JudgeSettings } from "./judge.ts";
import { quote, showOption } from "./quote.ts";

/** Keys that the quoted text does not use, so that an answer planted there and echoed back is no answer. */
function keysFor({ state, questions }: Ballot): string[] {
  const taken = new Set(quote([state, Object.values(questions)]).match(/\b\w+(?=\\*["']\s*:)/g));
  return Object.keys(questions).map((id) => {
    const word = id.replace(/\W/g, "_");
    let key = word;
    for (let count = 2; taken.has(key); count++) key = `${word}_${count}`;
    taken.add(key);
    return key;
  });
}

// The shape is stated here and checked below, because not every host enforces a schema.
function promptFor({ state, questions }: Ballot, keys: readonly string[]): string {
  return [
    quote(state),
    "",
    ...Object.values(questions).map(
      (question, index) =>
        `${keys[index]}: ${quote(question.instructions)} Options: ${optionsOf(question).map(showOption).join(", ")}.`,
    ),
    "",
    `Reply with a JSON object whose keys are ${keys.map((key) => `"${key}"`).join(", ")}, each with one of its options as a string.`,
  ].join("\n");
}

function objectIn(text: string): Record<string, unknown> {
  try {
    // Models like to wrap JSON in a code fence. Two objects do not parse, so neither is picked from.
    return JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
  } catch {
    return {};
  }
}

function answerFrom(said: unknown, question: Question) {
  if (typeof said !== "string" && typeof said !== "number") return undefined;
  const labels = labelsOf(question);
  const loosely = (text: string): string => text.trim().toLowerCase();
  const alike = labels.filter((label) => loosely(label) === loosely(String(said)));
  const picked = alike.length === 1 ? alike[0] : alike.find((label) => label === said);
  return picked === undefined
    ? undefined
    : answerOf(
        question,
        labels.map((label) => Number(label === picked)),
      );
}

/** Votes through a port that gives text alone, in one request a ballot. */
export function hostModel(complete: JudgeSettings["complete"], purpose: string): Vote {
  if (!complete) throw new JevError("invalid_config", "The provider host needs complete.");
  return async (ballot) => {
    const keys = keysFor(ballot);
    const completion = await complete({
      system: `${purpose} Reply with one JSON object and nothing else.`,
      prompt: promptFor(ballot, keys),
      timeoutMs: Math.max(1, ballot.deadline.remainingMs()),
      signal: ballot.deadline.signal,
    });
    if ("failure" in completion) {
      if (completion.failure !== "not_offered") throw asJevError({ code: completion.failure });
      throw new JevError("invalid_config", "This host cannot lend its model.");
    }
    const said = objectIn(completion.text);
    const answers = Object.entries(ballot.questions).map(([id, question], index) => [
      id,
      answerFrom(said[keys[index] as string], question),
    ]);
    return { answers: Object.fromEntries(answers), model: completion.model, usage: completion.usage };
  };
}
