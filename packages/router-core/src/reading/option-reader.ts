// A reader that is handed both orders itself. Nothing in its reply is trusted.
import { systemClock, withDeadline } from "@evenhand/jev-client/timing";
import { SUBJECTS } from "./questions.ts";
import type { Answer, ModelReader, OptionReader, Picks, Poll, Question, Survey } from "./reader.ts";
import { countOf, sumUsage } from "./reading.ts";

const pickOf = ({ choice, failure }: Partial<Answer>): Picks["yesFirst"] =>
  !failure && (choice === "yes" || choice === "no") ? choice : null;

function picksOf(a: Partial<Answer> = {}, b: Partial<Answer> = {}): Picks {
  const mean = ((a.strength ?? NaN) + (b.strength ?? NaN)) / 2;
  return { yesFirst: pickOf(a), noFirst: pickOf(b), strength: mean >= 0 && mean <= 1 ? mean : null };
}

/** There is one answer for each order: the subject's name with `_a` is yes-first, and with `_b` no-first. */
export function pollOfAnswers(
  { provider, needsReceipt }: Pick<OptionReader, "provider" | "needsReceipt">,
  all: readonly Answer[],
): Poll {
  const answers = all.filter(({ receipt }) => receipt || !needsReceipt);
  const stranger = answers.find((answer) => (answer.provider ?? provider) !== provider);
  const picks = SUBJECTS.flatMap((subject) => {
    const [a, b] = ["_a", "_b"].map((order) => answers.find(({ id }) => id === subject + order));
    return a || b ? [[subject, picksOf(a, b)]] : [];
  });
  const failure = all.find(({ failure }) => failure)?.failure ?? (answers.some(pickOf) ? null : "no_answer");
  return {
    answers: Object.fromEntries(picks),
    failure: stranger ? "wrong_provider" : failure,
    provider: stranger?.provider ?? provider,
    model: (stranger ?? answers.find(({ model }) => model))?.model,
    receipts: answers.flatMap(({ receipt }) => receipt ?? []),
    providerMs: answers.reduce((sum, { latencyMs = 0 }) => sum + countOf(Math.round(latencyMs)), 0) || null,
  };
}

async function poll(
  reader: OptionReader<string>,
  { state, questions: texts, isOneOrder }: Survey,
): Promise<Poll> {
  const startedAt = performance.now();
  // With one id for both orders, a reader that keeps its answers by id would always agree with itself.
  const questions = Object.entries(texts).flatMap(([feature, text]): Question<string>[] => {
    const yesFirst = { id: `${feature}_a`, feature, text, options: ["yes", "no"] } as const;
    return isOneOrder ? [yesFirst] : [yesFirst, { ...yesFirst, id: `${feature}_b`, options: ["no", "yes"] }];
  });
  const polled = await withDeadline(
    { timeoutMs: reader.deadlineMs, clock: systemClock },
    async ({ signal }) => {
      const reply = await reader.ask({ state, questions, signal });
      return {
        ...pollOfAnswers(reader, reply.answers),
        calls: countOf(reply.calls) || 1,
        usage: sumUsage([reply]),
      };
    },
  ).catch((error) => ({
    answers: {},
    calls: 1,
    failure: error?.code === "timeout" ? "timeout" : "reader_error",
  }));
  return { ...polled, wallMs: performance.now() - startedAt };
}

export function asModel(reader: ModelReader | OptionReader<string>): ModelReader {
  if (reader.kind === "model") return reader;
  return {
    kind: "model",
    provider: reader.provider,
    filter: reader.filter,
    poll: (survey) => poll(reader, survey),
  };
}
