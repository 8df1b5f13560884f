import type { Completion, CompletionRequest } from "../judges/completion.ts";
import { quote, showOption } from "../judges/quote.ts";
import type { ChoiceQuestion } from "../system-one/questions.ts";
import type { Ballot, LanguageModel, Vote } from "./language-model.ts";

/** Keys that the quoted text does not use, so that an answer planted there and echoed back is no answer. */
function keysFor({ state, questions }: Ballot): string[] {
  const text = quote([state, questions.map(([, question]) => question)]);
  const taken = new Set(text.match(/\b\w+(?=\\*["']\s*:)/g));
  return questions.map(([id]) => {
    let key = id;
    for (let count = 2; taken.has(key); count++) key = `${id}_${count}`;
    taken.add(key);
    return key;
  });
}

// The shape is stated here and checked below, because not every host enforces a schema.
function promptFor({ state, questions }: Ballot, keys: readonly string[]): string {
  return [
    quote(state),
    "",
    ...questions.map(
      ([, { instructions, options }], index) =>
        `${keys[index]}: ${quote(instructions)} Options: ${options.map(showOption).join(", ")}.`,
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

function voteOf({ options }: ChoiceQuestion, said: unknown): Vote | null {
  if (typeof said !== "string" && typeof said !== "number") return null;
  const loosely = (text: string): string => text.trim().toLowerCase();
  const alike = options.filter(({ label }) => loosely(label) === loosely(String(said)));
  const option = alike.length === 1 ? alike[0] : alike.find(({ label }) => label === said);
  return option ? { label: option.label } : null;
}

/** Votes through a port that gives text alone, in one request a ballot. It has no probabilities. */
export function createHostModel(
  complete: (request: CompletionRequest) => Promise<Completion>,
): LanguageModel {
  return {
    async vote(ballot) {
      const { system, questions, timeoutMs, signal } = ballot;
      const keys = keysFor(ballot);
      const completion = await complete({
        system: `${system} Reply with one JSON object and nothing else.`,
        prompt: promptFor(ballot, keys),
        timeoutMs,
        signal,
      });
      if ("failure" in completion) return completion;
      const said = objectIn(completion.text);
      const votes = questions.map(([, question], index) => voteOf(question, said[keys[index] as string]));
      return { votes, model: completion.model, usage: completion.usage, requests: 1 };
    },
  };
}
