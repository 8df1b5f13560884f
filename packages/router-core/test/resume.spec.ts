import { expect, test } from "vitest";
import { aRouter, HARD_BUG, ORDINARY } from "./a-router.ts";

async function aConversation() {
  const made = await aRouter({ options: {} });
  await made.command("on");
  await made.command("mute scout");
  await made.begin(ORDINARY);
  await made.write("login.ts");
  await made.router.onTurnEnd("Done.");
  return made;
}
const recordsOf = ({ session: { state } }) => [
  state.log.map(({ record }) => record),
  state.workRecords,
  state.total,
];
const ESSENTIALS = { mode: "builtin", muted: ["scout"], owed: ["security"] };

test("a resumed conversation has its state and its records", async () => {
  const { kept, router } = await aConversation();
  const resumed = await aRouter({ kept, options: {} });
  expect(resumed.router.session.state).toMatchObject(ESSENTIALS);
  expect([recordsOf(resumed.router), resumed.seen.notices]).toEqual([recordsOf(router), []]);
  expect(JSON.stringify(kept.rows)).not.toContain("pricing");
});

test.each([
  ["the first rows are gone", (rows) => rows.slice(2)],
  ["a row in the middle is gone", (rows) => rows.toSpliced(1, 1)],
  ["an entry is damaged", (rows) => rows.with(1, { ...rows[1], entries: [{ id: 3, event: "?" }] })],
  ["a later release wrote them", (rows) => rows.map((row) => ({ ...row, v: 2 }))],
  ["other values are among them", (rows) => [null, ...rows, "text"]],
])("the mode, mutes and owed review survive when %s, and again after that", async (_, damage) => {
  const kept = { rows: damage((await aConversation()).kept.rows) };
  const second = await aRouter({ kept, options: {} });
  expect(second.router.session.state).toMatchObject(ESSENTIALS);
  await second.turn(ORDINARY);
  const third = await aRouter({ kept, options: {} });
  expect([third.router.session.state, recordsOf(third.router)]).toMatchObject([
    ESSENTIALS,
    recordsOf(second.router),
  ]);
});

test("a long turn is saved in rows that a host takes", async () => {
  const made = await aRouter();
  await made.begin(ORDINARY);
  for (let index = 0; index < 900; index++) await made.write(`page-${index}.html`);
  await made.router.onTurnEnd("Done.");
  expect(Math.max(...made.kept.rows.map((row) => JSON.stringify(row).length))).toBeLessThan(100_000);
  expect((await aRouter({ kept: made.kept })).router.session.state.task.changedPaths).toEqual(
    made.router.session.state.task.changedPaths,
  );
});

test.each([
  [true, {}, "jev"],
  [false, {}, "off"],
  [false, { allowHeadlessJev: true }, "jev"],
])("a jev conversation, interactive %s with %j, resumes in %s", async (isInteractive, options, mode) => {
  const { kept, command } = await aRouter();
  await command("jev");
  const { router } = await aRouter({ kept, options, isInteractive: () => isInteractive });
  expect(router.session.state.mode).toBe(mode);
});

test("a router that was never on stores nothing", async () => {
  const made = await aRouter({ options: {} });
  await made.turn(ORDINARY);
  await made.router.onCompacted();
  await made.router.end();
  expect(made.kept).toEqual({ rows: [] });
});

test.each([
  [{}, [expect.stringContaining("/clear turned the router off")], "off"],
  [{ startMode: "builtin" }, [], "builtin"],
])("with %j, clearing says %j", async (options, notices, mode) => {
  const { router, command, seen } = await aRouter({ options });
  await command("on");
  await router.clear();
  expect([seen.notices, router.session.state.mode]).toEqual([notices, mode]);
});

/** The path of every value in a tree. */
const pathsIn = (value) =>
  Object.entries(value instanceof Object ? value : {}).flatMap(([key, each]) => [
    [key],
    ...pathsIn(each).map((path) => [key, ...path]),
  ]);

test.each([null, "?", -1, []])(
  "with %j in place of any one stored value, the router goes on working",
  async (wrong) => {
    const made = await aConversation();
    await made.begin(HARD_BUG);
    await made.getStuck();
    await made.router.onTurnEnd("Done.");
    const broken = [];
    for (const path of pathsIn(made.kept.rows)) {
      const rows = structuredClone(made.kept.rows);
      path.slice(0, -1).reduce((part, key) => part[key], rows)[path.at(-1)] = wrong;
      try {
        const next = await aRouter({ kept: { rows } });
        for (const words of ["why", "ledger", "status"]) await next.command(words);
        await next.getStuck();
        await next.turn("Find all callers of the old logger");
        expect(next.seen.lines).toHaveLength(Number(!next.router.session.state.muted.includes("scout")));
      } catch (error) {
        broken.push(`${path.join(".")}: ${error}`);
      }
    }
    expect(broken).toEqual([]);
  },
);

test.each([{}, { entries: 7 }, { entries: [null], essentials: "?" }])(
  "a last row that is only %j does not turn the router back on",
  async (rest) => {
    const { kept, command } = await aRouter();
    await command("off");
    kept.rows.push({ format: "router-history", v: 1, ...rest });
    expect((await aRouter({ kept })).router.session.state.mode).toBe("off");
  },
);
