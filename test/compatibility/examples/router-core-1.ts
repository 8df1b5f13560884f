// A ticket triage tool that routes with readers of its own: node examples/own-reader.ts
import { advise, EXPLANATIONS, type Feature, type OptionReader, type Question } from "@evenhand/router-core";

/** Wraps anything that can pick an option. The router asks in both orders, and enforces the deadline. */
function readerFrom(
  provider: string,
  pick: (state: string, question: Question) => Promise<string>,
): OptionReader {
  return {
    kind: "options",
    provider,
    deadlineMs: 2000,
    ask: async ({ state, questions }) => ({
      answers: await Promise.all(
        questions.map(async (question) => ({ id: question.id, choice: await pick(state, question) })),
      ),
    }),
  };
}

// Your model's call goes here. This reader knows only that the team's "gatekeeper" service signs people in.
const JARGON: Partial<Record<Feature, RegExp>> = { security: /gatekeeper/i };
const team = readerFrom("team", async (state, { feature }) => (JARGON[feature]?.test(state) ? "yes" : "no"));
const biased = readerFrom("biased", async (_, { options }) => options[0]);

async function triage(ticket: string, reader: OptionReader): Promise<string> {
  const { route, source, reason } = await advise(ticket, { reader });
  console.error(EXPLANATIONS[reason]);
  return `${route} (${source})`;
}

console.log(await triage("Find all callers of the old logger", team)); // → scout (rules)
console.log(await triage("Gatekeeper should remember a device for a week", team)); // → opus (reader)
console.log(await triage("Gatekeeper should remember a device for a week", biased)); // → direct (none)
