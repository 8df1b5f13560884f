// Never run: `pnpm typecheck` is the test.
import { experimental_decide, type LanguageModel } from "ai";
import { expectTypeOf } from "vitest";
import { decisionModel, modelJudge } from "../src/ai-sdk/index.ts";
import { askEach } from "../src/batch/index.ts";
import {
  type BoxAnswer,
  bool,
  bothOrders,
  box,
  choice,
  createJevClient,
  isJevError,
  type JevErrorCode,
  openJudge,
  score,
} from "../src/index.ts";

const { answers, model, usage } = await createJevClient().ask({
  state: { ticket: "text" },
  questions: {
    listed: choice("?", ["bug", { label: "feature", description: "New" }]),
    described: choice("?", { yes: "It is", no: null }),
    checked: bothOrders(choice("?", ["1", "2"])),
    risk: score("?", ["low", "high"]),
    done: bool("?"),
  },
});

expectTypeOf(answers.listed.choice).toEqualTypeOf<"bug" | "feature">();
expectTypeOf(answers.described.probabilities).toEqualTypeOf<Readonly<Record<"yes" | "no", number>>>();
expectTypeOf(answers.checked.orders[1].choice).toEqualTypeOf<"1" | "2">();
expectTypeOf(answers.checked.agrees).toBeBoolean();
expectTypeOf(answers.risk.score).toBeNumber();
expectTypeOf(answers.done.probability).toBeNumber();
expectTypeOf(model).toEqualTypeOf<string | undefined>();
expectTypeOf(usage).toBeNullable();
expectTypeOf(answers).not.toHaveProperty("unasked");
expectTypeOf(answers.listed).not.toHaveProperty("agrees");
expectTypeOf(answers.done).not.toHaveProperty("confidence");

const located = await createJevClient().locate({
  state: "text",
  questions: { mug: box("?"), kind: choice("?", ["cup", "bowl"]), done: bool("?") },
});
expectTypeOf(located.answers.mug).toEqualTypeOf<BoxAnswer>();
expectTypeOf(located.answers.kind.choice).toEqualTypeOf<"cup" | "bowl">();
expectTypeOf(located.answers.done.probability).toBeNumber();

// @ts-expect-error A box is asked with `locate`, so that the answers of `ask` gain no kind.
createJevClient().ask({ state: "text", questions: { mug: box("?") } });

// @ts-expect-error A number is no state.
createJevClient().ask({ state: 1, questions: { done: bool("?") } });

declare const thrown: unknown;
if (isJevError(thrown)) expectTypeOf(thrown.code).toEqualTypeOf<JevErrorCode>();

const questions = {
  kind: bothOrders(choice("?", ["bug", "wish"])),
  risk: bothOrders(score("?", ["low", "high"])),
};
declare const languageModel: Exclude<LanguageModel, string>;
const own = { ask: async () => ({ answers: { kind: { choice: "bug" } } }) };
for (const judge of [createJevClient(), openJudge(), modelJudge(languageModel), own]) {
  for await (const { id, answers, error } of askEach(judge, [{ key: "a" }], {
    id: (row) => row.key,
    questions,
  })) {
    expectTypeOf(id).toBeString();
    if (error) continue;
    expectTypeOf(answers.kind.choice).toEqualTypeOf<"bug" | "wish">();
    expectTypeOf(answers.risk.agrees).toBeBoolean();
  }
  await experimental_decide({
    model: decisionModel(judge),
    state: "text",
    questions: { done: { type: "boolean", instructions: "?" } },
  });
}

// @ts-expect-error A bool has no order.
bothOrders(bool("?"));
