import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { answerHostPrompt, startJevServer } from "../../packages/jev-client/src/testing/index.ts";
import { installFakeDecision } from "../../packages/router-core/test/fake-decision.ts";
import { startJsonLines } from "../support/processes.ts";
import { createSandbox, hostBin, put, ROOT } from "../support/sandbox.ts";
import { startTerminal } from "../support/terminal.ts";
import { startModel } from "./model.ts";

export const PLUGIN_FOLDER = join(ROOT, "packages/cockpit-plugin");
const KEY = "dummy-key-for-the-loopback-model";
/** The editor's mark is followed by a space that does not break, which sets it apart from a sent message's. */
const SCREEN = { draft: /^❯\u00a0(.*)/m, isResting: (screen) => !screen.includes("esc to interrupt") };

/** Tasks that no rule settles, by what the fake `decision` reads in them. */
export const TASKS = {
  ordinary: "Make the heading on the pricing page bigger",
  search: "Give me a tour of how orders flow through this app",
  parallel: "Do the CSV export and the dark theme, they share no code",
  security: "Anyone can open anyone's invoice by changing the number",
  debugging: "The importer gets slower every hour that it runs",
};

export const bash = (command) => ["Bash", { command, description: "A check" }];

export const JUDGE_TOOL = "mcp__cockpit__jev-judge";
export const judge = (more) => [
  JUDGE_TOOL,
  { checkpoint: "risk", kind: "bool", state: "A one-line change.", question: "Is it safe?", ...more },
];

/** For `model.complete`: answers the gate's `host` judge with the label that `pick` gives. */
export const picking =
  (pick) =>
  ({ messages }) =>
    answerHostPrompt(
      [messages[0].content]
        .flat()
        .map((block) => block.text ?? block)
        .join(""),
      pick,
    );
/** Wants alternatives weighed, which leaves the gate closed, and then says yes. */
export const soundly = ({ labels }) =>
  ["compare_options", "yes", "a", "1", "light"].find((label) => labels.includes(label));

/** Answers a direct Jev request as a sound judge that affirms one feature. */
export const affirming =
  (feature) =>
  ({ questions }) => ({
    answers: Object.fromEntries(questions.map(({ id }) => [id, id.startsWith(feature) ? "yes" : "no"])),
  });

export async function createClaudeWorld(host = "claude-code") {
  const sandbox = createSandbox(hostBin(host));
  const model = await startModel(sandbox);
  const jev = await startJevServer({ respond: affirming("search") });
  sandbox.defer(() => jev.close());
  const decision = installFakeDecision(join(sandbox.root, "bin"));
  Object.assign(sandbox.env, {
    ANTHROPIC_API_KEY: KEY,
    ANTHROPIC_BASE_URL: model.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
  });
  put(join(sandbox.home, ".claude.json"), {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [KEY.slice(-20)], rejected: [] },
    projects: { [sandbox.project]: { hasTrustDialogAccepted: true } },
  });

  function commandLine({
    options = {},
    plugins = [PLUGIN_FOLDER],
    main = "sonnet",
    effort = "medium",
    permissionMode = "default",
    flags = [],
  } = {}) {
    const settings = {
      ...(options && { pluginConfigs: { cockpit: { options } } }),
      permissions: { allow: ["Bash", "Write", "Edit"] },
    };
    return [
      ...["claude", "--model", main, "--effort", effort, "--permission-mode", permissionMode, ...flags],
      ...["--settings", JSON.stringify(settings), ...plugins.flatMap((folder) => ["--plugin-dir", folder])],
    ];
  }

  function start(setUp) {
    const flags = ["-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];
    let endedAt = 0;
    const process = startJsonLines(sandbox, [...commandLine(setUp), ...flags], ({ type }) => {
      if (type === "result") endedAt = performance.now();
    });
    const linesIn = (request) => JSON.stringify(request?.messages ?? []).match(/Cockpit router: \w+/g) ?? [];
    const shown = (frames, subtype) =>
      frames.filter((frame) => frame.subtype === subtype).map(({ text }) => text);

    /** Runs one message to its end. `lines` are the advisory lines that it added for the agent. */
    async function say(content, ...steps) {
      model.steps = steps;
      const linesBefore = linesIn(model.requests.at(-1)).length;
      const frames = await process.exchange(
        { type: "user", message: { role: "user", content } },
        ({ type }) => type === "result",
      );
      if (content === "/clear") model.requests.length = 0;
      const results = frames
        .flatMap(({ message }) => (Array.isArray(message?.content) ? message.content : []))
        .filter(({ type }) => type === "tool_result");
      return {
        text: frames.findLast(({ type }) => type === "result").result,
        lines: linesIn(model.requests.at(-1)).slice(linesBefore),
        notices: shown(frames, "ui_log"),
        toolResults: results.map(({ content }) => JSON.stringify(content)),
      };
    }
    return {
      ...process,
      say,
      endedAt: () => endedAt,
      command: async (args) => (await say(`/cockpit ${args}`.trim())).text,
      gate: async (args) => (await say(`/jev-gate ${args}`.trim())).text,
      status: () => shown(process.frames, "ui_status").at(-1),
    };
  }

  function startOnTerminal(setUp, size) {
    const terminal = startTerminal(sandbox, commandLine(setUp), { ...SCREEN, ...size });
    async function press(...keys) {
      // A new dialog ignores a choice for 150 ms, and shows no sign of it. Once its pointer moves, that time is running.
      const screen = terminal.screen();
      if (screen.includes(" Ask · ")) await terminal.press("Down", "Up");
      if (!SCREEN.draft.test(screen)) await sleep(300);
      await terminal.press(...keys);
    }
    return { ...terminal, press };
  }

  return {
    ...sandbox,
    model,
    jev,
    decision,
    write: (name) => ["Write", { file_path: join(sandbox.project, name), content: "written\n" }],
    commandLine,
    start,
    startTerminal: startOnTerminal,
  };
}
