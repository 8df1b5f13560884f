import { readFileSync } from "node:fs";
import { register } from "../src/register.ts";

// Node 24 lacks what the host's runtime has.
Uint8Array.fromBase64 ??= (text) => new Uint8Array(Buffer.from(text, "base64"));
const WEIGHTS = readFileSync(new URL("../../router-core/weights/builtin.bin", import.meta.url), "base64");

/** The plugin, registered with a stand-in for the host. `fire` sends an event, and `next` answers as the host would. */
export async function aHost({ options = {}, version = "2.1.358", projectEnv = {} } = {}) {
  const seen = { logs: [], status: undefined, runs: [], fetches: [] };
  const $ = {
    plugin: { root: "/plugin" },
    clock: { after: (_, callback) => callback() },
    command: { register: async () => {} },
    env: { get: async () => "/home/person" },
    fs: {
      read: async (path) =>
        path.endsWith(".bin") ? { base64: WEIGHTS } : Promise.reject(new Error("ENOENT")),
      stat: async (realPath) => ({ realPath }),
    },
    http: { fetch: async (url) => seen.fetches.push(url) && { status: 500, headers: {}, text: "" } },
    process: { run: async (argv) => seen.runs.push(argv) && { exitCode: 127, stdout: "" } },
    session: {
      id: async () => "session-1",
      usage: async () => ({ context: {} }),
      messages: async () => [],
      append: async () => {},
      model: async () => "sonnet",
      root: async () => "/project",
      version: async () => ({ version }),
    },
    settings: { read: async () => ({ env: projectEnv }) },
    store: { get: async () => undefined },
    state: { get: async () => ({}) },
    tool: { register: async () => ({}), call: () => Promise.reject(new Error("no such tool")) },
    ui: {
      log: (text) => seen.logs.push(text),
      status: (status) => Object.assign(seen, { status }),
      invalidate() {},
    },
  };
  const hooks = [];
  register((name, ...rest) => {
    const entry = { name, hook: rest.pop(), matcher: rest[0] ?? {} };
    hooks.push(entry);
    return { catch: (onFailure) => Object.assign(entry, { onFailure }) };
  }, options);
  const matches = (wanted, value) => wanted.test?.(value) ?? [wanted].flat().includes(value);
  const hooksFor = (name, event) =>
    hooks.filter(
      (entry) =>
        entry.name === name &&
        Object.entries(entry.matcher).every(([key, wanted]) => matches(wanted, event[key])),
    );
  const fire = (name, event, last = async (passed) => passed) =>
    hooksFor(name, event).reduceRight(
      (next, { hook }) =>
        (passed) =>
          hook($, passed, next),
      last,
    )(event);
  await fire("session.start", { isInteractive: false });
  return {
    seen,
    fire,
    hooksFor,
    $,
    command: async (args, kind = "composer") =>
      (await fire("command.run", { command: "cockpit", args, origin: { kind } })).text,
    prompt: (text, more) => fire("prompt.submit", { text, origin: { kind: "composer" }, ...more }),
    tool: (call, result = {}) => fire("tool.call", call, async () => result),
  };
}
