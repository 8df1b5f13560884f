import { startJevServer } from "@evenhand/jev-client/testing";
import { onTestFinished } from "vitest";
import { createGateHooks, registerGate } from "../src/gate/hooks.ts";
import { createPlace, enter } from "../src/host/place.ts";

export const CONFIG = "/home/person/.claude/jev-gate.json";
export const BOOL = { checkpoint: "risk", kind: "bool", state: "Secret evidence.", question: "Is it safe?" };
export const DIRECT = { answers: { decision_mode: "direct_action", additional_jev: 0.1 } };

const missing = () => Promise.reject(new Error("failed: ENOENT"));

/** The gate's hooks in a stand-in for the host. `reopen` is the plugin after a restart, over the same rows and files. */
export async function aGatedHost(given = () => ({}), { isInteractive = true, projectEnv = {} } = {}) {
  const server = await startJevServer();
  onTestFinished(() => server.close());
  const seen = { rows: [], files: {}, store: {}, notices: [], tool: undefined, status: undefined };
  const $ = {
    command: { register: async () => {} },
    env: { get: async (name) => ({ HOME: "/home/person" })[name] },
    fs: {
      read: async (path) => seen.files[path] ?? missing(),
      write: async (path, text) => void Object.assign(seen.files, { [path]: text }),
      stat: missing,
      list: missing,
    },
    http: {
      async fetch(url, { method, headers, body }) {
        const response = await fetch(url, { method, headers, body });
        return { status: response.status, headers: {}, text: await response.text() };
      },
    },
    session: {
      id: async () => "one",
      root: async () => "/project",
      cwd: async () => "/project",
      version: async () => ({ version: "2.1.358" }),
      messages: async () => seen.rows.map((data) => ({ data })),
      append: async ({ message }) => seen.rows.push(message.data),
    },
    settings: { read: async () => ({ env: projectEnv }) },
    store: {
      get: async (key) => seen.store[key],
      set: async (key, value) => Object.assign(seen.store, { [key]: value }),
    },
    tool: {
      register: async (tool) => Object.assign(seen, { tool }) && { dispose: async () => delete seen.tool },
    },
    ui: {
      ask: () => Promise.reject(new Error("nobody")),
      log: (text) => seen.notices.push(text),
      status: (status) => Object.assign(seen, { status }),
      invalidate() {},
    },
  };

  async function reopen(moreOptions = {}, where = {}) {
    const options = { gateMode: "enforce", jevBaseUrl: server.url, ...given(server.url), ...moreOptions };
    const place = Object.assign(createPlace(), { isInteractive }, where);
    const gate = createGateHooks(place, options);
    const registered = {};
    registerGate(
      (name, ...rest) => {
        registered[name] = rest.at(-1);
      },
      place,
      gate,
    );
    enter($, place);
    await gate.open();
    const fire = (name, event, next = async () => ({})) => registered[name]($, event, next);
    const call = (tool, input = {}, agentId = undefined, result = {}) =>
      gate.onCall({ tool, agentId, tool_use_id: crypto.randomUUID(), ...input }, undefined, async () => ({
        result,
      }));
    return {
      fire,
      call,
      isOpen: async (agentId) => !(await call("Write", { file_path: "/project/a" }, agentId)).deny,
      assign: (text, agentId) => fire("turn.start", { text, agentId }),
      endTurn: () => gate.onTurnEnd(),
      compact: () => gate.onCompacted(),
      end: () => gate.onEnd(),
      async judge(agentId) {
        const result = await call("mcp__cockpit__jev-judge", BOOL, agentId);
        gate.onRequest(agentId);
        return result;
      },
      async prompt(text = "Do it", more = {}) {
        const event = { text, origin: { kind: "composer" }, ...more };
        const result = await gate.onPrompt(event);
        if (!more.turnId) await fire("turn.start", { text });
        gate.onRequest(undefined);
        return result;
      },
      command: async (args, kind = "composer") =>
        (await fire("command.run", { args, origin: { kind } })).text,
    };
  }
  return { ...(await reopen()), reopen, seen, server, $ };
}
