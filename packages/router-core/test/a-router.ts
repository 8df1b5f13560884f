import { CLAUDE_CODE, createRouter, readRouterSettings } from "../src/index.ts";
import { mapFeatures } from "../src/model/route.ts";

export const HARD_BUG = "There is a race condition in the job queue, find it";
export const ORDINARY = "Make the heading on the pricing page bigger";
export const FAILING =
  "FAIL  src/cart.spec.ts > adds the tax\nAssertionError: expected 100 to be 120\n Tests  1 failed | 4 passed (5)";
const SILENT = {
  kind: "classifier",
  provider: "builtin",
  classify: () => mapFeatures(() => ({ answer: "no", strength: 0, words: [] })),
};
const PASSING = " Test Files  1 passed (1)\n      Tests  5 passed (5)";

/** A started router whose reader, by default, affirms nothing. `kept` is what its host stores, to be handed to the next one. */
export async function aRouter({
  kept = { rows: [] },
  options = { startMode: "builtin" },
  host = CLAUDE_CODE,
  reader = SILENT,
  clock = undefined,
  ...more
} = {}) {
  const seen = { notices: [], dialogs: [], told: [], lines: [], status: undefined };
  const router = createRouter({
    host,
    clock,
    settings: readRouterSettings(options),
    ports: {
      openReader: async () =>
        reader ? { reader, way: { via: "nothing" } } : Promise.reject(new Error("none")),
      notify: (text) => seen.notices.push(text),
      showStatus: (status) => Object.assign(seen, { status }),
      isInteractive: () => true,
      choose: async (dialog) => void seen.dialogs.push(dialog),
      tellAgent: (line) => seen.told.push(line),
      projectRoot: () => "/project",
      history: { read: () => kept.rows, append: (row) => kept.rows.push(structuredClone(row)) },
      preferences: {
        read: () => kept.preferences,
        write: (preferences) => Object.assign(kept, { preferences }),
      },
      ...more,
    },
  });
  await router.start();
  const check = (output) =>
    router.onToolResult({ tool: "Bash", input: { command: "npx vitest run" }, output });
  return {
    router,
    seen,
    kept,
    /** Starts a turn, and resolves to the effort that it runs with. */
    async begin(text, effort = "medium") {
      seen.lines = await router.onPrompt({ text, sender: "terminal" });
      return (await router.onModelRequest(effort)) ?? effort;
    },
    async turn(text, effort) {
      const used = await this.begin(text, effort);
      await router.onTurnEnd("Done.");
      return used;
    },
    check,
    getStuck: async () => [await check(FAILING), await check(FAILING), await check(FAILING)],
    pass: () => check(PASSING),
    write: (name, diff) =>
      router.onToolResult({ tool: "Write", input: { file_path: `/project/${name}` }, diff }),
    command: (words, sender = "terminal") => router.runCommand(words, sender),
  };
}
