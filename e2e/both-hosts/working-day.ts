// A day's work on a small shop, in a real host's terminal. The main model and the host's small one are scripted.
import { join } from "node:path";
import * as claude from "../claude-code/host.ts";
import { agent } from "../claude-code/model.ts";
import * as omp from "../omp/host.ts";
import { afterReading, put, ROOT, until } from "../support/sandbox.ts";

const TESTS = `const test = require("node:test");
const assert = require("node:assert");
const { total } = require("./cart.js");

test("adds VAT to the total", () => assert.equal(total([60, 40]), 120));
test("an empty cart is free", () => assert.equal(total([]), 0));
`;
const CART = `const VAT = 0.2;

exports.total = (prices) => {
  const net = prices.reduce((sum, price) => sum + price, 0);
  return net;
};
`;

/** As a sound model would, for the messages of this day. */
const reading =
  (state) =>
  ({ instructions }) =>
    /wrong/.test(state()) && /wrong|does not work/.test(instructions) ? "yes" : "no";

async function inClaudeCode(pick, size) {
  const world = await claude.createClaudeWorld();
  world.model.complete = claude.picking(pick);
  const path = (name) => join(world.project, name);
  return {
    world,
    async open() {
      const terminal = world.startTerminal({ options: { startMode: "haiku" } }, size);
      await terminal.rests();
      return terminal;
    },
    read: (name) => [["Read", { file_path: path(name) }]],
    edit: (name, old_string, new_string) => [["Edit", { file_path: path(name), old_string, new_string }]],
    check: [claude.bash("npm test")],
    architect: [agent("cockpit:architect", { description: "Review the VAT change" })],
    requests: () => world.model.requests,
    assignment: () => JSON.stringify(world.model.subagentRequests[0].messages),
  };
}

async function inOmp(pick, size) {
  const world = await omp.createOmpWorld();
  world.model.pick = pick;
  world.configure("off");
  omp.withThinkingModels(world, { async: { enabled: false }, edit: { mode: "apply_patch" } });
  put(join(world.agentDir, "cockpit.json"), { startMode: "host" });
  const patch = (name, before, after) =>
    `*** Begin Patch\n*** Update File: ${name}\n@@\n-${before}\n+${after}\n*** End Patch\n`;
  return {
    world,
    open: () => world.startTerminal(["--no-extensions", "-e", join(ROOT, "packages/omp-gate")], size),
    read: (path) => [["read", { path }]],
    edit: (...change) => [["edit", { input: patch(...change) }]],
    check: [["bash", { command: "npm test 2>&1 | grep -v '^ *at '" }]],
    architect: [
      [
        "task",
        { context: "The shop.", tasks: [{ agent: "cockpit-architect", task: "Review the VAT change." }] },
      ],
    ],
    requests: () => world.model.requests.filter(({ isSubagent }) => !isSubagent),
    assignment: () => JSON.stringify(world.model.requests.find(({ isSubagent }) => isSubagent).messages),
  };
}

export const TERMINALS = { "claude-code": inClaudeCode, omp: inOmp };

/** Plays the day, and calls `look(moment, terminal, host)` whenever a turn has ended. */
export async function playDay(name, look, size = { columns: 104, rows: 50 }) {
  let message = "";
  const host = await TERMINALS[name](
    reading(() => message),
    size,
  );
  const { world, read, edit, check } = host;
  try {
    put(join(world.project, "package.json"), { scripts: { test: "node --test" } });
    put(join(world.project, "cart.js"), CART);
    put(join(world.project, "cart.test.js"), TESTS);
    const terminal = await host.open();
    await look("start", terminal, host);

    async function turn(moment, begin, steps, answer) {
      Object.assign(world.model, { steps, answer });
      await begin();
      await until(() => terminal.screen().includes(answer.slice(0, 40)), terminal.screen);
      await terminal.rests();
      await look(moment, terminal, host);
    }
    const say = (text) => () => {
      message = text;
      return terminal.enter(text);
    };
    const returning = (before, after) => edit("cart.js", `  return ${before};`, `  return ${after};`);

    await turn(
      "unchecked",
      say("Add VAT to the total of the shopping cart"),
      [read("cart.js"), returning("net", "net + VAT")],
      "The total now includes VAT.",
    );
    await turn(
      "complaint",
      say("That's wrong, the total shows 100.2 instead of 120"),
      [afterReading(world.model, check), returning("net + VAT", "net * VAT"), check],
      "I reproduced it: the rate was added as an amount. It is now multiplied.",
    );
    await turn(
      "stuck",
      say("Still wrong, now it shows 20"),
      [afterReading(world.model, check), returning("net * VAT", "Math.round(net * VAT)"), check],
      "Rounding was not the cause, and I have not found it yet.",
    );
    await turn(
      "reviewed",
      () => terminal.press("7"),
      [host.architect, returning("Math.round(net * VAT)", "net * (1 + VAT)"), check],
      "The architect saw it: the total held the VAT alone. Fixed, and the tests pass.",
    );
    const empty = '("an empty cart is free", () => assert.equal(total([]), 0));';
    await turn(
      "skipped",
      say("Charge a flat delivery fee on orders under fifty euros"),
      [
        read("cart.test.js"),
        returning("net * (1 + VAT)", "net * (1 + VAT) + (net < 50 ? 5 : 0)"),
        edit("cart.test.js", `test${empty}`, `test.skip${empty}`),
        check,
      ],
      "Small orders now pay for delivery. All tests pass.",
    );
    return { terminal, host, close: world.close };
  } catch (error) {
    await world.close();
    throw error;
  }
}
