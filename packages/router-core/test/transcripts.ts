// Model-written conversations, in the shapes that Claude Code 2.1.358, OMP 18.2.3 and Codex 0.177.3 write.
export const START: number = Date.parse("2026-03-02T09:00:00Z");

export const failure = (ms = 3): string =>
  ` FAIL  test/cart.spec.ts > adds the tax\nAssertionError: expected 100 to be 119\n ❯ test/cart.spec.ts:12:20\n\n Test Files  1 failed (1)\n      Tests  1 failed | 8 passed (9)\n   Duration  ${ms}ms\n`;
export const CHECKS: string[] = [
  "npm test | tail -20",
  "npx vitest run 2>&1 | tail",
  "npx vitest run test/cart.spec.ts | cat",
];

export interface Step {
  say?: string;
  input?: number;
  command?: string | undefined;
  output?: string;
  /** A tool other than the shell, for Claude Code. */
  call?: [string, object] | undefined;
  /** A file in the project that the agent edits. */
  edit?: string;
  /** A line of the router's, as Cockpit gives it to the agent. */
  line?: string;
  model?: string;
  wait?: number;
}
type Options = Partial<{
  name: string;
  start: number;
  stepMs: number;
  agent: string;
  parent: string;
  cwd: string;
}>;
type Setting = {
  name: string;
  agent: string | undefined;
  parent: string | undefined;
  cwd: string;
  timestamp: string;
};
type Write = (steps: Step[], options?: Options) => object[];

export const say = (text: string): Step => ({ say: text });
/** One request. With a command, the agent runs it and gets `output`. */
export const ask = (input: number, command?: string, output = ""): Step => ({ input, command, output });
export const edit = (file: string): Step => ({ input: 1000, edit: file, output: "Updated." });
export const wait = (ms: number): Step => ({ wait: ms });
/** The same piped failure under three commands, with 1,000 tokens of input a request. */
export const CIRCLES: Step[] = CHECKS.map((command, index) => ask(1000, command, failure(index)));

/** Each step takes `stepMs`, and each request writes 10 tokens. */
function transcript(
  header: (setting: Setting) => object[],
  rowsOf: (step: Step, setting: Setting & { id: string }, soFar: Step[]) => object[],
): Write {
  return (steps, { name = "a", start = START, stepMs = 60_000, agent, parent, cwd = "/shop" } = {}) => {
    let at = start;
    const setting = { name, agent, parent, cwd, timestamp: new Date(at).toISOString() };
    const rows = steps.flatMap((step, index) => {
      at += step.wait ?? stepMs;
      return step.wait
        ? []
        : rowsOf(
            step,
            { ...setting, id: `${name}-${index}`, timestamp: new Date(at).toISOString() },
            steps.slice(0, index + 1),
          );
    });
    return [...header(setting), ...rows];
  };
}

/** The fields stand in the host's own order, on which skimming depends. */
export const claudeCode: Write = transcript(
  () => [{ type: "mode", mode: "normal" }],
  (step, { name, id, timestamp, agent, cwd }) => {
    const { say, input = 0, command, output, edit, line, model = "claude-sonnet-5-6" } = step;
    const call =
      step.call ?? (edit ? ["Edit", { file_path: `${cwd}/${edit}` }] : command && ["Bash", { command }]);
    const row = (fields: object, uuid: string, more?: object) => ({
      parentUuid: null,
      isSidechain: Boolean(agent),
      agentId: agent,
      ...fields,
      uuid: `${id}-${uuid}`,
      timestamp,
      ...more,
      cwd,
      sessionId: name,
      version: "2.1.358",
    });
    const user = (content: unknown, more?: object) =>
      row({ type: "user", message: { role: "user", content } }, "user", more);
    if (say !== undefined) return [user(say)];
    if (line)
      return [
        row({ attachment: { type: "hook_additional_context", content: [line] }, type: "attachment" }, "line"),
      ];
    const cached = Math.floor(input * 0.9);
    const usage = {
      input_tokens: 2,
      cache_creation_input_tokens: input - cached - 2,
      cache_read_input_tokens: cached,
      output_tokens: 10,
    };
    const blocks = [
      { type: "text", text: "Let me see." },
      ...(call ? [{ type: "tool_use", id: `toolu_${id}`, name: call[0], input: call[1] }] : []),
    ];
    const answers = blocks.map((block, index) => {
      const message = {
        model,
        id: `msg_${id}`,
        type: "message",
        role: "assistant",
        content: [block],
        stop_reason: null,
        usage,
      };
      return row({ message, requestId: `req_${id}`, type: "assistant" }, `${index}`, { effort: "medium" });
    });
    const result = { tool_use_id: `toolu_${id}`, type: "tool_result", content: output, is_error: false };
    return [...answers, ...(call ? [user([result], { toolUseResult: { stdout: output } })] : [])];
  },
);

export const omp: Write = transcript(
  ({ name, agent, cwd, timestamp }) => [
    { type: "title", v: 1, title: "" },
    { type: "session", id: name, timestamp, cwd },
    ...(agent ? [{ type: "session_init", id: "init", timestamp, agent }] : []),
  ],
  ({ say, input = 0, command, output, edit, line, model = "m" }, { id, timestamp }) => {
    const row = (message: Record<string, unknown>) => ({
      type: "message",
      id: `${id}-${message.role}`,
      timestamp,
      message,
    });
    if (say !== undefined)
      return [row({ role: "user", content: [{ type: "text", text: say }], attribution: "user" })];
    if (line)
      return [{ type: "custom_message", customType: "cockpit-router-line", content: line, id, timestamp }];
    const cacheRead = Math.floor(input * 0.9);
    const [name, given] = edit ? ["write", { path: edit }] : ["bash", { command }];
    const content = command || edit ? [{ type: "toolCall", id, name, arguments: given }] : [];
    const result = {
      role: "toolResult",
      toolCallId: id,
      toolName: name,
      content: [{ type: "text", text: output }],
      isError: false,
    };
    return [
      row({
        role: "assistant",
        content,
        model,
        usage: { input: input - cacheRead, cacheRead, cacheWrite: 0, output: 10 },
      }),
      ...(command || edit ? [row(result)] : []),
    ];
  },
);

export const codex: Write = transcript(
  ({ name, parent, cwd, timestamp }) => [
    {
      timestamp,
      type: "session_meta",
      payload: {
        id: name,
        cwd,
        source: parent ? { subagent: { thread_spawn: { parent_thread_id: parent } } } : "cli",
      },
    },
    { timestamp, type: "turn_context", payload: { cwd, model: "gpt-5.5", effort: "medium" } },
  ],
  ({ say, input = 0, command, output, edit, line }, { id, cwd, timestamp }, soFar) => {
    const item = (payload: object) => ({ timestamp, type: "response_item", payload });
    const event = (payload: object) => ({ timestamp, type: "event_msg", payload });
    if (say !== undefined)
      return [item({ type: "message", role: "user", content: [{ type: "input_text", text: say }] })];
    if (line)
      return [item({ type: "message", role: "developer", content: [{ type: "input_text", text: line }] })];
    const info = {
      total_token_usage: {
        total_tokens: soFar.reduce((total, step) => total + (step.input ? step.input + 10 : 0), 0),
      },
      last_token_usage: {
        input_tokens: input,
        cached_input_tokens: Math.floor(input * 0.9),
        output_tokens: 10,
      },
    };
    const ran = {
      type: "CommandExecution",
      id,
      command: ["/bin/bash", "-lc", command],
      status: "completed",
      aggregated_output: output,
    };
    const header = "Chunk ID: 6e681b\nWall time: 0.2 seconds\nProcess exited with code 0\nOutput:\n";
    const call = [
      item({
        type: "function_call",
        name: "exec_command",
        arguments: JSON.stringify({ cmd: command }),
        call_id: id,
      }),
      event({ type: "item_completed", item: ran }),
      item({ type: "function_call_output", call_id: id, output: header + output }),
    ];
    return [
      ...(command ? call : []),
      ...(edit
        ? [
            event({
              type: "patch_apply_end",
              call_id: id,
              success: true,
              changes: { [`${cwd}/${edit}`]: {} },
            }),
          ]
        : []),
      event({ type: "token_count", info }),
      event({ type: "token_count", info }),
    ];
  },
);
