// The part of Claude Code's plugin API that Cockpit uses. The host's generated types may not be redistributed.

export interface Origin {
  readonly kind: string;
}

export interface PromptEvent {
  readonly text: string;
  readonly origin: Origin;
  readonly command?: unknown;
  readonly isMeta?: true;
  /** Set if a turn was running. */
  readonly turnId?: string;
  readonly context?: readonly string[];
}

export type PromptResult = PromptEvent | { readonly drop: string };

export interface CommandEvent {
  readonly args: string;
  readonly origin: Origin;
}

export interface ToolEvent {
  readonly tool: string;
  readonly tool_use_id: string;
  readonly agentId?: string;
  /** The tool's arguments sit beside these. */
  readonly [argument: string]: unknown;
  readonly todos?: readonly { readonly status: string }[];
}

/** Of an edit's `result.structuredPatch`. */
export type Hunk = Readonly<Record<`${"old" | "new"}${"Start" | "Lines"}`, number> & { lines: string[] }>;

export interface ToolResult {
  readonly result?: unknown;
  readonly text?: string;
  readonly isError?: boolean;
  readonly context?: readonly string[];
  readonly deny?: string;
}

export interface SpawnEvent {
  readonly tool_use_id: string;
  readonly subagentType: string;
  readonly prompt: string;
  readonly provider?: { readonly plugin?: string };
  readonly model?: string;
}

export interface SpawnResult {
  readonly model?: string;
  readonly agentId?: string;
  readonly deny?: string;
}

export interface TurnEnd {
  readonly agentId?: string;
  readonly reason: string;
  readonly answer: string;
}

export interface ModelStep {
  readonly turnId: string;
  readonly model: string;
  readonly agentId?: string;
  readonly effort?: string | number;
}

type ModelReply =
  | { isAnswered: true; text: string; model?: string; usage: { input_tokens: number; output_tokens: number } }
  | { isAnswered: false; reason: string };

export interface RunOptions {
  cwd?: string;
  env: Record<string, string>;
  stdin?: string;
  timeoutMs: number;
}

interface RunResult {
  exitCode: number;
  stdout: string;
  isStdoutTruncated: boolean;
}

export interface FetchOptions {
  method: string;
  headers: Record<string, string>;
  body?: string | undefined;
  timeoutMs: number;
  redirect: "manual";
}

interface File {
  name: string;
  kind: "file" | "dir" | "other";
  size: number;
  mtimeMs: number;
  isLink: boolean;
  realPath?: string;
}

interface RenderEvent {
  readonly props: {
    readonly modes?: readonly string[];
    readonly bodyColumns?: number;
    readonly hasSurvey?: boolean;
  };
}

type Command = { name: string; description: string; argumentHint: string; immediate: true };
type HttpReply = { status: number; headers: Record<string, string>; text: string };
type Component = (props: Record<string, unknown>) => unknown;
export type Components = Readonly<Record<"Box" | "Text" | "Button", Component>>;

export interface Engine {
  readonly plugin: { readonly root: string };
  readonly clock: { after(ms: number, callback: () => void): unknown };
  readonly command: { register(command: Command): Promise<unknown> };
  readonly config: { set(row: { key: string; value: string }): Promise<{ deny?: string }> };
  readonly env: { get(name: string): Promise<string | undefined> };
  readonly fs: {
    read(path: string, options: { as: "bytes" }): Promise<{ base64: string }>;
    read(path: string): Promise<string>;
    write(path: string, text: string): Promise<void>;
    list(path: string): Promise<Pick<File, "name" | "kind">[]>;
    stat(path: string, options: { resolve: true }): Promise<Omit<File, "name">>;
  };
  readonly http: { fetch(url: string, options: FetchOptions): Promise<HttpReply> };
  readonly model: { complete(request: object, options: { signal: AbortSignal }): Promise<ModelReply> };
  readonly process: { run(argv: readonly string[], options: RunOptions): Promise<RunResult> };
  readonly prompt: { submit(prompt: { text: string; wait: false }): Promise<unknown> };
  readonly session: {
    append(row: { message: { type: "system"; name: string; content: []; data: unknown } }): Promise<unknown>;
    messages(filter: { name: string }): Promise<readonly { data?: unknown }[]>;
    id(): Promise<string>;
    cwd(): Promise<string>;
    model(): Promise<string>;
    root(): Promise<string>;
    version(): Promise<{ version: string }>;
  };
  readonly settings: { read(options: { source: "project" | "local" }): Promise<{ env?: object }> };
  readonly state: { get(key: { plugin: string; key: string }): Promise<{ value?: unknown }> };
  readonly store: { get(key: string): Promise<unknown>; set(key: string, value: unknown): Promise<unknown> };
  readonly tool: {
    register(tool: object): Promise<{ dispose?(): Promise<void> }>;
    call(call: { tool: string }): Promise<{ result?: { tasks?: { status: string }[] } }>;
  };
  readonly turn: { abort(turn: { turnId: string }): Promise<void> };
  readonly ui: {
    ask(question: string, options: { header: string; options: readonly string[] }): Promise<string>;
    log(text: string): void;
    status(text: string | undefined): void;
    open(pane: { id: string; title: string; closeOnEscape: true; focus: true }): Promise<unknown>;
    invalidate(event: "ui.render"): void;
    resolve(event: unknown): Components;
  };
}

interface Next<Event, Result> {
  (event: Event): Promise<Result>;
  readonly signal: AbortSignal;
  /** In a `catch`: whether the hook had passed the event on before it failed. */
  readonly called?: boolean;
}

type Hook<Event, Result = unknown> = ($: Engine, event: Event, next: Next<Event, Result>) => Promise<Result>;

/** The host skips a hook that throws or overruns, unless its `catch` answers. */
interface Registration<Event, Result> {
  catch(hook: Hook<Event, Result>): unknown;
}

export interface On {
  (name: "session.start", hook: Hook<{ isInteractive: boolean }>): unknown;
  (name: "session.end", hook: Hook<{ reason: string }>): unknown;
  (name: "classic.SessionStart", matcher: object, hook: Hook<{ source: string }>): unknown;
  (name: "prompt.submit", hook: Hook<PromptEvent, PromptResult>): Registration<PromptEvent, PromptResult>;
  (name: "turn.start", hook: Hook<{ text: string; agentId?: string }>): unknown;
  (name: "agent.spawn", hook: Hook<SpawnEvent, SpawnResult>): unknown;
  (name: "turn.complete", hook: Hook<TurnEnd, { text: string }>): unknown;
  (
    name: "turn.step",
    hook: (
      $: Engine,
      event: ModelStep,
      next: (event: ModelStep) => AsyncGenerator<unknown, { stopReason?: string } | undefined>,
    ) => AsyncGenerator,
  ): unknown;
  (
    name: "session.append",
    matcher: object,
    hook: Hook<{ agentId?: string; message: { type: string } }>,
  ): unknown;
  (name: "command.run", matcher: object, hook: Hook<CommandEvent>): unknown;
  (
    name: "tool.call",
    matcher: object,
    hook: Hook<ToolEvent, ToolResult>,
  ): Registration<ToolEvent, ToolResult>;
  (name: "tool.check", matcher: object, hook: Hook<ToolEvent & { input: object }>): unknown;
  (name: "ui.render", matcher: object, hook: Hook<RenderEvent>): unknown;
}
