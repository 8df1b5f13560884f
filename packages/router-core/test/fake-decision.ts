import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readJsonLines } from "../../../scripts/json-lines.ts";

/**
 * A stand-in for NobodyWho's `decision`, as source text. It logs each call, then answers as the personality named in
 * the file beside it. The sound judge affirms a feature when the state holds one of its cue words.
 */
const PROGRAM = `
const fs = require("node:fs");
const here = (name) => require("node:path").join(__dirname, name);
const personality = fs.readFileSync(here("personality"), "utf8");
const argv = process.argv.slice(2);
const body = JSON.parse(fs.readFileSync(0, "utf8"));
fs.appendFileSync(here("calls.jsonl"), JSON.stringify({ argv, body, env: process.env, pid: process.pid }) + "\\n");

const mode = argv[argv.indexOf("--mode") + 1];
const own = mode === "jev" ? "jev" : "nobodywho";
const request_id = require("node:crypto").randomBytes(16).toString("hex");
const CUES = [
  [/security/, /passkey|invoice/],
  [/spans modules/, /offline/],
  [/cause is unknown/, /in a thousand|slower/],
  [/broad search/, /every place|tour/],
  [/substantial parts/, /share no code/],
];
const judged = CUES.some(([question, cue]) => question.test(body.question) && cue.test(body.state)) ? "yes" : "no";
const print = (output) => console.log(JSON.stringify(output));
const answer = (choice, rest) => {
  const details = mode === "jev" ? { usage: { input_tokens: 380, output_tokens: 40 } } : {};
  const decision = { provider: own, choice, abstain: false, model: "fake-1", latency_ms: 7, fallback_reason: null, error: null, details };
  print({ request_id, mode, follow: choice, decision: { ...decision, ...rest } });
};
const disabled = () => answer(null, { provider: "jev", model: null, fallback_reason: "jev_disabled", error: "switched off" });

({
  sound: () => answer(judged),
  "first-option": () => answer(body.choices[0]),
  "always-yes": () => answer("yes"),
  "wrong-provider": () => answer(judged, { provider: own === "jev" ? "nobodywho" : "jev" }),
  disabled,
  skipped: () => print({ request_id, mode, follow: null, decision: null, skipped: "bypass" }),
  "non-json": () => console.log("Loading the model..."),
  "exit-2": () => {
    print({ follow: null, error: "invalid_request", detail: "bad body" });
    process.exitCode = 2;
  },
  "no-receipt": () => print({ follow: null, error: "router_error", detail: body.state }),
  hang: () => {
    process.on("SIGTERM", () => {});
    setTimeout(() => {}, 60000);
  },
  "needs-config-dir": () => (mode === "jev" && !process.env.DECISION_ROUTER_CONFIG_DIR ? disabled() : answer(judged)),
  "always-opus": () => answer(/security|spans modules/.test(body.question) ? "yes" : "no"),
})[personality]();
`;

/** Installs the fake in `folder`, which is then fit for PATH. */
export function installFakeDecision(folder, personality = "sound") {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "decision"), `#!${process.execPath}\n${PROGRAM}`, { mode: 0o755 });
  const log = join(folder, "calls.jsonl");
  const become = (next) => writeFileSync(join(folder, "personality"), next);
  become(personality);
  const calls = () => (existsSync(log) ? readJsonLines(log) : []);
  return { folder, become, calls };
}
