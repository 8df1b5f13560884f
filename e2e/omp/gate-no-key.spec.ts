import { readFileSync, rmSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { serve } from "../support/sandbox.ts";
import { createOmpWorld, judge, write } from "./host.ts";

const THOUGHTFUL = ({ labels }) =>
  ["compare_options", "1", "light", "yes"].find((one) => labels.includes(one));

let world;
const saved = () => JSON.parse(readFileSync(world.configPath, "utf8"));
beforeAll(async () => {
  world = await createOmpWorld();
  delete world.env.TYPESAFE_API_KEY;
});
afterAll(() => world.close());

test("from nothing, Enter alone picks scope changes and the host's model, and a write is held, judged and allowed", async () => {
  rmSync(world.configPath);
  world.model.pick = THOUGHTFUL;
  const terminal = await world.startTerminal();
  await terminal.enter("/jev-gate");
  await terminal.shows(/Jev Gate Mode/);
  await terminal.press("Down", "Down", "Down", "Down");
  for (const next of [/Jev Gate Fallback/, /Jev Gate Scope/, /Who should judge/, /enforce · idle/]) {
    await terminal.press("Enter");
    await terminal.shows(next);
  }
  expect(saved()).toEqual({ mode: "enforce", fallback: "continue", scope: "changes", provider: "host" });

  world.model.steps = [[write("early")], [judge()], [write("late")]];
  await terminal.enter("Write it");
  await terminal.shows(/"yes" in both orders/);
  await expect.poll(() => ["early", "late"].map(world.has)).toEqual([false, true]);
  const judged = world.receipts().find(({ action }) => action === "judged");
  expect([judged.backend, judged.model, judged.answer, world.jev.requests]).toEqual([
    "host",
    "mock/m",
    { type: "bool", value: "yes" },
    [],
  ]);
});

test("with no key the status line says so from the start, and no other judge is asked", async () => {
  world.configure("enforce");
  world.model.judged.length = 0;
  const omp = await world.startRpc();
  await omp.waitFor(
    ({ statusText }) => statusText === "Jev Gate: enforce · NOT JUDGING (no key) · gate open",
  );
  await omp.prompt("Go");
  expect([world.model.judged, world.jev.requests, saved().provider]).toEqual([[], [], "typesafe"]);
  await omp.end();
});

test("a chat server gets its own key, and never TypeSafe's", async () => {
  const keys = [];
  const url = await serve(world, (request, _, response) => {
    keys.push(request.headers.authorization);
    response.writeHead(400).end("{}");
  });
  world.configure("enforce", "continue", { provider: "chat", baseUrl: url });
  world.env.TYPESAFE_API_KEY = "dummy-key";
  await world.print("Go");
  expect(new Set(keys.splice(0))).toEqual(new Set([undefined]));
  world.env.EVENHAND_API_KEY = "dummy-chat";
  await world.print("Go");
  expect(new Set(keys)).toEqual(new Set(["Bearer dummy-chat"]));
});
