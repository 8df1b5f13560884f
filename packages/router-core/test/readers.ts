/** A reader that is shown options. `choose(question, state)` gives each answer; `asked` keeps the state of each reading. */
export function aReader(choose, { answer = {}, ...overrides } = {}) {
  const asked = [];
  return {
    kind: "options",
    provider: "test",
    deadlineMs: 1000,
    asked,
    async ask({ state, questions }) {
      asked.push(state);
      const answers = questions.map(async (question) => ({
        id: question.id,
        choice: await choose(question, state),
        ...answer,
      }));
      return { answers: await Promise.all(answers) };
    },
    ...overrides,
  };
}

export const affirming =
  (...features) =>
  ({ feature }) =>
    features.includes(feature) ? "yes" : "no";
export const firstOption = ({ options }) => options[0];

/** A task that no rule settles. */
export const OPEN_TASK = "Tidy the way that the cart page shows its totals";
