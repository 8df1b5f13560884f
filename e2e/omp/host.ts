import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { answerHostPrompt, startJevServer } from "../../packages/jev-client/src/testing/index.ts";
import { readJsonLines } from "../../scripts/json-lines.ts";
import { runToEnd, startJsonLines } from "../support/processes.ts";
import { createSandbox, hostBin, put, ROOT, serve } from "../support/sandbox.ts";
import { startTerminal } from "../support/terminal.ts";

export const PLUGIN = ["--no-extensions", "-e", join(ROOT, "packages/omp-gate/bundle/index.js")];

export const write = (path) => ["write", { path, content: "written\n" }];
export const judge = (more) => [
  "jev-judge",
  { checkpoint: "risk", kind: "bool", state: "A one-line change.", question: "Is it safe?", ...more },
];
export const CHOICE = { kind: "choice", labels: ["a", "b"] };
export const DIRECT = { answers: { decision_mode: "direct_action", additional_jev: 0.1 } };
export const DOWN = { status: 400, body: "{}" };

/** During a turn, a spinner takes the place of π. */
const SCREEN = { draft: /^╰─(?: (.*))?$/m, isResting: (screen) => /^ π /m.test(screen) };

const textOf = (content) => (Array.isArray(content) ? content.map(({ text }) => text).join("") : content);

/**
 * A scripted model. A step is the tool calls of one message, a function that gives them, or an HTTP status. With no
 * steps left it says "done". Subagents have steps of their own. Asked to judge, it answers by `pick`.
 */
async function startModel(sandbox) {
  const model = { steps: [], subagentSteps: [], answer: "done", requests: [], judged: [], pick: undefined };
  model.url = await serve(sandbox, async (_, bytes, response) => {
    const body = JSON.parse(bytes.toString() || "{}");
    const tools = (body.tools ?? []).map((tool) => tool.function.name);
    const isSubagent = tools.includes("yield");
    if (tools.length > 0) model.requests.push({ ...body, isSubagent, receivedAt: performance.now() });
    let step = isSubagent
      ? (model.subagentSteps.shift() ?? [["yield", { data: { ok: true } }]])
      : tools.length > 0 && model.steps.shift();
    if (typeof step === "function") step = await step();
    if (typeof step === "number")
      return response.writeHead(step, { "retry-after": "0" }).end('{"error":{"message":"overloaded"}}');
    const calls = (step || []).map(([name, input], index) => ({
      index,
      id: `call_${crypto.randomUUID().slice(0, 8)}`,
      type: "function",
      function: { name, arguments: JSON.stringify(input) },
    }));
    const asked = model.pick && tools.length === 0 && textOf(body.messages.at(-1).content);
    const isJudging = /Reply with a JSON object/.test(asked) && model.judged.push(asked);
    if (isJudging) await model.beforeJudging?.(asked);
    const content = isJudging
      ? answerHostPrompt(asked, model.pick)
      : tools.length > 0
        ? model.answer
        : "done";
    const choices = [
      { delta: calls.length > 0 ? { tool_calls: calls } : { content } },
      { delta: {}, finish_reason: calls.length > 0 ? "tool_calls" : "stop" },
    ];
    const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 };
    const chunks = choices.map(
      (choice) =>
        `data: ${JSON.stringify({ choices: [{ index: 0, ...choice }], ...(choice.finish_reason && { usage }) })}\n\n`,
    );
    response
      .writeHead(200, { "content-type": "text/event-stream" })
      .end(`${chunks.join("")}data: [DONE]\n\n`);
  });
  return model;
}

export async function createOmpWorld() {
  const sandbox = createSandbox(hostBin("omp"));
  const model = await startModel(sandbox);
  const jev = await startJevServer();
  sandbox.defer(() => jev.close());
  sandbox.env.TYPESAFE_API_KEY = "dummy-key";
  const agentDir = join(sandbox.home, ".omp/agent");
  const models = ["m", "other"].map((id) => ({ id, contextWindow: 200_000, maxTokens: 4096 }));
  put(join(agentDir, "models.yml"), {
    providers: { mock: { baseUrl: `${model.url}/v1`, api: "openai-completions", auth: "none", models } },
  });
  put(join(agentDir, "config.yml"), {
    modelRoles: { default: "mock/m" },
    disabledProviders: ["ollama", "llama.cpp", "lm-studio"],
    startup: { checkUpdate: false, setupWizard: false },
    marketplace: { autoUpdate: "off" },
    retry: { baseDelayMs: 50 },
  });
  const configPath = join(agentDir, "jev-gate.json");
  const configure = (mode, fallback = "continue", more = {}) =>
    put(configPath, { mode, fallback, provider: "typesafe", baseUrl: jev.url, ...more });
  configure("enforce");

  async function startRpc(flags = PLUGIN) {
    const answers = [];
    let endedAt = 0;
    const rpc = startJsonLines(sandbox, ["omp", "--mode", "rpc", ...flags], ({ type, method, id }) => {
      if (type === "agent_end") endedAt = performance.now();
      if (type === "extension_ui_request" && ["select", "confirm"].includes(method))
        rpc.send({ type: "extension_ui_response", id, ...answers.shift() });
    });
    await rpc.waitFor(({ type }) => type === "ready");
    const call = async (type, more) =>
      (
        await rpc.exchange({ type, ...more }, (frame) => frame.type === "response" && frame.command === type)
      ).at(-1);
    return {
      ...rpc,
      call,
      endedAt: () => endedAt,
      /** Runs a prompt to its end. Resolves to the text of each tool result. */
      async prompt(message, ...steps) {
        model.steps = steps;
        const frames = await rpc.exchange(
          { type: "prompt", message },
          (frame) => frame.type === "agent_end" && frame.isTerminal !== false && model.steps.length === 0,
        );
        return frames
          .filter(({ type }) => type === "tool_execution_end")
          .map(({ result }) => result.content[0].text);
      },
      /** Resolves to the command's frames and notices. */
      async command(message, ...replies) {
        answers.push(...replies);
        const frames = await rpc.exchange(
          { type: "prompt", message },
          ({ type }) => type === "prompt_result",
        );
        return {
          frames,
          said: frames
            .filter(({ method }) => method === "notify")
            .map((frame) => frame.message)
            .join("\n"),
        };
      },
    };
  }

  /** Every receipt in the session files, in order. */
  function receipts() {
    const files = readdirSync(agentDir, { recursive: true }).filter((name) =>
      /^sessions.*\.jsonl$/.test(name),
    );
    const entries = files.flatMap((name) => readJsonLines(join(agentDir, name)));
    return entries
      .filter(({ type, customType }) => type === "custom" && customType.startsWith("omp-jev-gate"))
      .map(({ customType, data }) => ({ customType, ...data }));
  }

  function print(prompt, steps = [], flags = PLUGIN) {
    model.steps = steps;
    return runToEnd(sandbox, ["omp", "-p", ...flags, prompt]);
  }

  /**
   * OMP draws its editor, and tells plugins of the session, while it still ignores Enter. It runs the message on its
   * command line only after that, so this one is a command that shows a sign.
   */
  async function startOnTerminal(flags = PLUGIN, size = undefined) {
    const sign = join(sandbox.root, "sign.js");
    put(
      sign,
      'export default (pi) => pi.registerCommand("ready", { handler: (_, ctx) => ctx.ui.notify("Ready.", "info") });',
    );
    const terminal = startTerminal(sandbox, ["omp", ...flags, "-e", sign, "/ready"], { ...SCREEN, ...size });
    await terminal.shows(/Ready\./);
    return terminal;
  }
  return {
    ...sandbox,
    agentDir,
    configPath,
    model,
    jev,
    configure,
    startRpc,
    startTerminal: startOnTerminal,
    receipts,
    print,
  };
}

/** Gives the mock's models thinking levels, starting at `medium`, and `other` the `@slow` role. */
export function withThinkingModels({ agentDir }, more = {}) {
  const edit = (name, change) =>
    put(join(agentDir, name), change(JSON.parse(readFileSync(join(agentDir, name), "utf8"))));
  edit("models.yml", (file) => {
    for (const model of file.providers.mock.models) model.reasoning = true;
    return file;
  });
  edit("config.yml", (file) => ({
    ...file,
    defaultThinkingLevel: "medium",
    modelRoles: { ...file.modelRoles, slow: "mock/other" },
    ...more,
  }));
}
