import type { Engine } from "./api.ts";

/** The host's calls as plain closures. The loader lets `$` itself go only to a top-level function. */
export interface Host {
  readonly ask: Engine["ui"]["ask"];
  readonly log: Engine["ui"]["log"];
  readonly status: Engine["ui"]["status"];
  readonly run: Engine["process"]["run"];
  readonly fetch: Engine["http"]["fetch"];
  readonly complete: Engine["model"]["complete"];
  readonly settings: Engine["settings"]["read"];
  readonly stat: Engine["fs"]["stat"];
  readonly version: Engine["session"]["version"];
  readonly model: Engine["session"]["model"];
  readonly projectRoot: Engine["session"]["root"];
  readonly recall: Engine["store"]["get"];
  readonly remember: Engine["store"]["set"];
  readonly configure: Engine["config"]["set"];
  home(): Promise<string | undefined>;
  readWeights(): Promise<{ base64: string }>;
  permissionMode(): Promise<{ value?: unknown }>;
  listTasks(): ReturnType<Engine["tool"]["call"]>;
  openLedger(): Promise<unknown>;
  stopTurn(turnId: string): Promise<void>;
  redraw(): void;
  submit(text: string): Promise<unknown>;
  readRows(name: string): ReturnType<Engine["session"]["messages"]>;
  appendRouterRow(data: unknown): Promise<unknown>;
}

export function hostOf($: Engine): Host {
  return {
    ask: (question, options) => $.ui.ask(question, options),
    log: (text) => $.ui.log(text),
    status: (text) => $.ui.status(text),
    run: (argv, options) => $.process.run(argv, options),
    fetch: (url, options) => $.http.fetch(url, options),
    complete: (request, options) => $.model.complete(request, options),
    settings: (options) => $.settings.read(options),
    stat: (path, options) => $.fs.stat(path, options),
    version: () => $.session.version(),
    model: () => $.session.model(),
    projectRoot: () => $.session.root(),
    home: () => $.env.get("HOME"),
    readWeights: () => $.fs.read(`${$.plugin.root}/bundle/builtin.bin`, { as: "bytes" }),
    permissionMode: async () => $.state.get({ plugin: "engine", key: "mode" }),
    listTasks: async () => $.tool.call({ tool: "TaskList" }),
    openLedger: () =>
      $.ui.open({ id: "cockpit-ledger", title: "Router ledger", closeOnEscape: true, focus: true }),
    stopTurn: async (turnId) => $.turn.abort({ turnId }),
    redraw: () => $.ui.invalidate("ui.render"),
    submit: (text) => $.prompt.submit({ text, wait: false }),
    recall: (key) => $.store.get(key),
    remember: (key, value) => $.store.set(key, value),
    configure: (row) => $.config.set(row),
    readRows: (name) => $.session.messages({ name }),
    // The host refuses a row whose name is not a literal here.
    appendRouterRow: (data) =>
      $.session.append({ message: { type: "system", name: "cockpit.router", content: [], data } }),
  };
}
