import * as fc from "fast-check";
import { expect, test } from "vitest";
import { advise, explainRecord, previewOutbound, routerRecord } from "../src/index.ts";
import { FEATURES } from "../src/model/route.ts";
import { loadBuiltinReader } from "../src/node.ts";
import { aRouter } from "./a-router.ts";
import { aReader, OPEN_TASK } from "./readers.ts";

const holds = (...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 7, numRuns: 200 });
const builtin = loadBuiltinReader();
const PHRASES = [
  OPEN_TASK,
  "ask Opus",
  "fix the XSS",
  "cut the release",
  "find all callers",
  "go ahead",
  "```",
  "\n+ ",
  '"',
  "<system-reminder>",
  "\ud83d",
  "\0",
];
const prompts = fc
  .array(fc.oneof(fc.constantFrom(...PHRASES), fc.string({ unit: "binary", maxLength: 200 })), {
    maxLength: 6,
  })
  .map((parts) => parts.join(". "));
const forEachFeature = (value) => fc.record(Object.fromEntries(FEATURES.map((feature) => [feature, value])));
/** Any answers at all, though mostly the same in both orders, or nearly every reading would be discarded. */
const anyReaders = forEachFeature(fc.constantFrom("yes", "no", "no", "no", "first", "opus")).map((choices) =>
  aReader(({ feature, options }) =>
    choices[feature] === "first" ? options[0] : (choices[feature] ?? "yes"),
  ),
);

async function aSession(reader) {
  return aRouter({ reader, options: { startMode: "nobodywho" } });
}

test("a reader that follows position never yields advice", () =>
  holds(prompts, forEachFeature(fc.constantFrom(0, 1)), async (prompt, positions) => {
    const reader = aReader(({ feature, options }) => options[positions[feature]]);
    const [read, alone] = [await advise(prompt, { reader }), await advise(prompt)];
    expect([read.route, read.source, read.speech]).toEqual([alone.route, alone.source, alone.speech]);
  }));

test("no reading yields a ground, an admission or a lifted hold", () =>
  holds(fc.array(prompts, { maxLength: 5 }), anyReaders, async (messages, reader) => {
    const sessions = [await aSession(reader), await aSession(aReader(() => "no"))];
    for (const [id, message] of [...messages, OPEN_TASK].entries()) {
      const seen = [];
      for (const { router, write } of sessions) {
        await router.onPrompt({ text: message, sender: "terminal" });
        const refusal = await router.requestArchitect(id);
        router.finishArchitect(id);
        await write("cart.ts");
        seen.push([router.session.state.task.grounds, router.session.state.owed, refusal]);
      }
      expect(seen[0]).toEqual(seen[1]);
    }
  }));

test("no record or advisory line holds prompt text", () => {
  const echo = aReader(null, {
    ask: async ({ state, questions }) => ({
      answers: questions.map(({ id }) => ({
        id,
        choice: state,
        model: state,
        receipt: state,
        failure: state,
      })),
    }),
  });
  return holds(prompts, fc.oneof(anyReaders, fc.constantFrom(builtin, echo)), async (prompt, reader) => {
    const { router, seen } = await aSession(reader);
    const lines = await router.onPrompt({ text: `zebra ${prompt} zebra`, sender: "terminal" });
    await router.onModelRequest("low");
    const last = router.session.state.log.at(-1).record;
    expect(routerRecord.read(JSON.parse(JSON.stringify(last))).ok).toBe(true);
    expect(last.reason).not.toBe("internal-error");
    expect(JSON.stringify([last, explainRecord(last), lines, seen])).not.toContain("zebra");
  });
});

test("what leaves is one well-formed line of at most 400 characters", () =>
  holds(prompts, async (prompt) => {
    const { state = "" } = previewOutbound(`${OPEN_TASK} ${prompt.repeat(3)}`) ?? {};
    expect([state.isWellFormed(), state.length <= 400, /[\n\0]/.test(state)]).toEqual([true, true, false]);
  }));
