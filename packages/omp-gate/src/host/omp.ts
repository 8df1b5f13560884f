// The part of OMP's extension API that this plugin uses. OMP's own types would add 800 MB to the everyday install.

export type Level = "info" | "warning" | "error";

interface Message {
  readonly role: string;
  readonly steering?: boolean;
  /** An assistant's. Only a part of type `toolCall` has a name and arguments. */
  readonly content: readonly { readonly type: string; readonly name: string; readonly arguments: unknown }[];
}

export interface SessionEntry {
  readonly type: string;
  readonly timestamp: string;
  readonly customType?: string;
  readonly data?: object;
  readonly message?: Message;
  /** Of `session_init`. */
  readonly agent?: string;
  /** Of `mode_change`. */
  readonly mode?: string;
  /** Of `thinking_level_change`. */
  readonly configured?: string | null;
}

export interface Model {
  readonly provider: string;
  readonly id: string;
  readonly thinking?: { readonly efforts?: readonly string[] };
}

export type Content = string | readonly { readonly text?: string }[];

/** On the channel `task:subagent:lifecycle`. */
export interface SubagentEvent {
  readonly id: string;
  readonly agent: string;
  readonly agentSource: "bundled" | "user" | "project";
  readonly status: "started" | "completed" | "failed" | "aborted";
  readonly sessionFile?: string;
  readonly parentToolCallId?: string;
}

export interface Context {
  readonly hasUI: boolean;
  readonly mode: "tui" | "rpc" | "json" | "print";
  /** From OMP 18.3.2. */
  readonly agent?: { readonly kind: "main" | "sub" };
  readonly ui: {
    select(
      title: string,
      options: { label: string; description: string }[],
      dialog: { initialIndex: number; helpText?: string; signal?: AbortSignal },
    ): Promise<string | undefined>;
    confirm(title: string, message: string): Promise<boolean>;
    input(title: string, placeholder: string): Promise<string | undefined>;
    notify(message: string, level: Level): void;
    setStatus(key: string, text: string | undefined): void;
    setWidget(key: string, lines: string[] | undefined): void;
    getEditorText(): string;
    setEditorText(text: string): void;
    onTerminalInput(listener: () => void): () => void;
    readonly theme: { fg(colour: string, text: string): string; bold(text: string): string };
  };
  readonly sessionManager: {
    getSessionId(): string;
    getSessionFile(): string | undefined;
    getCwd(): string;
    getEntries(): SessionEntry[];
    getBranch(): SessionEntry[];
  };
  readonly models: { current(): Model | undefined; resolve(role: string): Model | undefined };
  readonly modelRegistry: {
    getApiKeyForProvider(provider: string): Promise<string | undefined>;
    resolver(model: Model, sessionId: string): unknown;
  };
  isIdle(): boolean;
  getAsyncJobSnapshot(): { readonly running: readonly unknown[] } | null;
  abort(): void;
  setTimeout(callback: () => void, ms: number): unknown;
  setInterval(callback: () => void, ms: number): unknown;
  clearTimer(timer: unknown): void;
}

export interface PromptEvent {
  readonly prompt: string;
  readonly systemPrompt: string | string[];
}

export interface PromptAmendment {
  systemPrompt: string[];
  message: { customType: string; content: string; display: boolean };
}

export interface CallEvent {
  readonly toolName: string;
  readonly toolCallId: string;
  readonly input: unknown;
}

export interface Events {
  input: { text: string };
  before_agent_start: PromptEvent;
  tool_call: CallEvent;
  tool_result: {
    toolName: string;
    input: Record<string, unknown>;
    content: Content;
    details?: { path?: string; diff?: string; perFileResults?: { path?: string; diff?: string }[] };
    isError: boolean;
  };
  tool_execution_end: { toolCallId: string; isError: boolean; result?: { details?: { async?: object } } };
  agent_end: { willContinue?: boolean; messages: { role: string; stopReason?: string; content?: Content }[] };
  turn_start: unknown;
  turn_end: { message: { stopReason?: string }; toolResults: readonly unknown[] };
  session_start: object;
  session_before_switch: unknown;
  session_before_branch: unknown;
  session_before_tree: unknown;
  session_switch: { reason?: string };
  session_branch: unknown;
  session_tree: unknown;
  session_shutdown: unknown;
}

export interface Omp {
  readonly pi: {
    getAgentDir(): string;
    getLatestTodoPhasesFromEntries?(entries: SessionEntry[]): { tasks: { status: string }[] }[];
  };
  readonly events: {
    on(channel: string, listener: (data: unknown) => void): void;
    emit(channel: string, data: unknown): void;
  };
  on<Name extends keyof Events>(name: Name, handler: (event: Events[Name], ctx: Context) => unknown): void;
  appendEntry(customType: string, data: object): void;
  sendMessage(message: object, options: { deliverAs: "aside" }): void;
  sendUserMessage(text: string, options: { attribution: "agent" }): void;
  getThinkingLevel(): string | undefined;
  setThinkingLevel(level: string): void;
  getActiveTools(): string[];
  setActiveTools(names: string[]): Promise<void>;
  registerCommand(
    name: string,
    command: {
      description: string;
      getArgumentCompletions(prefix: string): object[] | null | Promise<object[]>;
      handler(args: string, ctx: Context): Promise<void>;
    },
  ): void;
  registerTool(tool: {
    name: string;
    label: string;
    description: string;
    parameters: object;
    loadMode: "essential";
    approval: "read";
    execute(
      id: string,
      input: unknown,
      signal: AbortSignal | undefined,
      onUpdate: unknown,
      ctx: Context,
    ): Promise<object>;
  }): void;
}
