import type { Engine, FetchOptions, RunOptions } from "./api.ts";

export type Host = ReturnType<typeof hostOf>;

/** The host's calls as plain closures. The loader lets `$` itself go only to a top-level function. */
export function hostOf($: Engine) {
  return {
    ask: (question: string, options: { header: string; options: readonly string[] }) =>
      $.ui.ask(question, options),
    log: (text: string) => $.ui.log(text),
    status: (text: string | undefined) => $.ui.status(text),
    redraw: () => $.ui.invalidate("ui.render"),
    openLedger: () =>
      $.ui.open({ id: "cockpit-ledger", title: "Router ledger", closeOnEscape: true, focus: true }),

    run: (argv: readonly string[], options: RunOptions) => $.process.run(argv, options),
    fetch: (url: string, options: FetchOptions) => $.http.fetch(url, options),
    complete: (request: object, signal: AbortSignal) => $.model.complete(request, { signal }),

    stat: (path: string) => $.fs.stat(path, { resolve: true }),
    list: (path: string) => $.fs.list(path),
    read: (path: string) => $.fs.read(path),
    write: (path: string, text: string) => $.fs.write(path, text),
    readWeights: () => $.fs.read(`${$.plugin.root}/bundle/builtin.bin`, { as: "bytes" }),
    home: () => $.env.get("HOME"),
    temp: () => $.env.get("TMPDIR"),
    configFolder: async () =>
      (await $.env.get("CLAUDE_CONFIG_DIR")) ||
      `${(await $.env.get("HOME")) ?? (await $.env.get("USERPROFILE"))}/.claude`,

    version: () => $.session.version(),
    sessionId: () => $.session.id(),
    model: () => $.session.model(),
    projectRoot: () => $.session.root(),
    cwd: () => $.session.cwd(),
    settings: (source: "project" | "local") => $.settings.read({ source }),
    // Async, so that a call which an older host lacks rejects.
    permissionMode: async () => $.state.get({ plugin: "engine", key: "mode" }),
    listTasks: async () => $.tool.call({ tool: "TaskList" }),
    stopTurn: async (turnId: string) => $.turn.abort({ turnId }),
    registerTool: (tool: object) => $.tool.register(tool),
    submit: (text: string) => $.prompt.submit({ text, wait: false }),

    recall: (key: string) => $.store.get(key),
    remember: (key: string, value: unknown) => $.store.set(key, value),
    configure: (row: { key: string; value: string }) => $.config.set(row),
    readRows: (name: string) => $.session.messages({ name }),
    // The host refuses a row whose name is not a literal here.
    appendRouterRow: (data: unknown) =>
      $.session.append({ message: { type: "system", name: "cockpit.router", content: [], data } }),
    appendGateRow: (data: unknown) =>
      $.session.append({ message: { type: "system", name: "cockpit.gate", content: [], data } }),
  };
}
