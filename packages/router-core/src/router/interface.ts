import type { ToolResult } from "../activity/activity.ts";
import type { Mode } from "../model/mode.ts";
import type { OpenedReader, ReaderSettings } from "../readers/reader-ports.ts";
import type { OfferAnswer, Preferences } from "./choices.ts";
import type { HistoryRow } from "./history.ts";
import type { RouterSettings, Sender } from "./settings.ts";
import type { RouterState } from "./state.ts";
import type { OfferView } from "./wording.ts";

type Awaitable<T> = T | Promise<T>;

/** A question for the person. */
export interface Dialog {
  readonly title: string;
  readonly question: string;
  /** Two to four. */
  readonly options: readonly string[];
}

/** What a router needs from its host. The first two are enough to start. */
export interface RouterPorts {
  /** Usually `openReader` of `@evenhand/router-core/readers`, which takes these settings. If it fails, the rules decide. */
  openReader(mode: Exclude<Mode, "off">, settings: ReaderSettings): Awaitable<OpenedReader>;
  /** Shows a line to the person, and not to the agent. */
  notify(text: string): void;
  /** Called when the status changes; undefined clears it. It is a warning while something wants the person's eye. */
  showStatus?(text: string | undefined, isWarning: boolean): void;
  /** Called when `router.offer` or `router.ledger()` may have changed. */
  redraw?(): void;
  /** Whether a person is there to answer. Default: never. */
  isInteractive?(): boolean;
  /** Only for a command of the person's. Resolves to the chosen option, or to undefined if the dialog was dismissed. */
  choose?(dialog: Dialog): Promise<string | undefined>;
  /** Gives the agent a line after the person's key: in the running turn, or else in a new one. */
  tellAgent?(line: string): void;
  /** Ends the running turn before its next request. With it, effort that is taken during a turn need not wait for its end. */
  stopTurn?(): void;
  /** Opens a view that draws `router.ledger()`. Without it the ledger is the command's reply. */
  openLedger?(): Promise<unknown>;
  /** The width of the screen, for a ledger that is a reply. */
  columns?(): number | undefined;
  /** The name of the main agent's model. */
  mainModel?(): Awaitable<string>;
  /** The name of the architect's model, where the person chooses it. Without it, that is any Opus. */
  architectModel?(): Awaitable<string>;
  /** Absolute. Changes outside it, such as plans and scratch files, are no part of the work. */
  projectRoot?(): Awaitable<string>;
  /** Whether the host's task list has an unfinished item. */
  isPlanOpen?(): Awaitable<boolean>;
  isPlanMode?(): Awaitable<boolean>;
  /** Rows kept with the conversation, where the model does not see them, so that it can be resumed. */
  readonly history?: { read(): Awaitable<readonly unknown[]>; append(row: HistoryRow): Awaitable<unknown> };
  /** One value kept across conversations. */
  readonly preferences?: { read(): Awaitable<unknown>; write(value: Preferences): Awaitable<unknown> };
  /** Saves the `startMode` setting, or rejects. */
  saveStartMode?(mode: Mode): Promise<unknown>;
}

/** A message on its way to the agent. */
export interface Prompt {
  readonly text: string;
  readonly sender: Sender;
  /** Whether the host knows it to be a command. */
  readonly isCommand?: boolean;
}

/** The whole router, for an adapter to wire to its host's events. */
export interface Router {
  /** Of the conversation now under way. Of its state, only `mode`, `muted` and `owed` are promised. */
  readonly session: { readonly state: RouterState };
  /** Settles once `start` or `clear` has restored the conversation, which is before its reader has been probed. */
  readonly ready: Promise<void>;
  /** The offer to draw, with a key for each answer. */
  readonly offer: OfferView | undefined;
  /**
   * Goes on with the conversation that `ports.history` holds, or else begins one in the start mode. Resolves once its
   * reader has been probed; nothing need wait for that.
   */
  start(): Promise<void>;
  /** Begins again in the start mode, after the person emptied the conversation, and tells them if that is a switch. */
  clear(): Promise<void>;
  /** Replaces the settings, for the next `start` or `clear`. */
  configure(settings: RouterSettings): void;
  /** Saves what is left to save, and forgets the conversation. */
  end(): Promise<void>;
  /** Saves now. A turn's end does too, so this is for a host that drops what is written that late. */
  save(): Promise<void>;
  /** After the host has dropped earlier rows of the conversation. */
  onCompacted(): Promise<void>;
  /**
   * The lines to give the agent with the prompt. Never rejects. In `haiku` it does not wait for the model, whose lines
   * come with a later tool result.
   */
  onPrompt(prompt: Prompt): Promise<string[]>;
  /** The lines to give the agent with the result. Never rejects. */
  onToolResult(result: ToolResult): Promise<string[]>;
  /**
   * Before each request of the main agent, with the person's own effort level, or undefined for a model that has none.
   * Give no argument if the level is not known.
   * Resolves to the level to use in its place, if they accepted one.
   */
  onModelRequest(effort?: unknown): Promise<"high" | undefined>;
  /** When the person sets the effort themselves. Their level then stands for the rest of the task. */
  onEffortSet(): void;
  /**
   * When the main agent stops; with no answer if it was interrupted or failed. Resolves to a line to show under the
   * answer, if the turn ended on a failing check, or skipped or deleted a test.
   */
  onTurnEnd(answer?: string): Promise<string | undefined>;
  /** The person's key. Call it for nothing else. */
  answerOffer(answer: OfferAnswer): Promise<void>;
  onSubagentStarted(subagent: { model: string; isArchitect: boolean }): void;
  /** Undefined if the architect is admitted; else the refusal to give the agent. */
  requestArchitect(id: string): Promise<string | undefined>;
  /** The task's diff and failing output, to add to an admitted architect's assignment. */
  briefing(): string | undefined;
  /** With no answer if it failed. */
  finishArchitect(id: string, answer?: string): void;
  /** The reply to the router's own command. `words` is what follows its name. */
  runCommand(words: string, sender: Sender): Promise<string>;
  /** The latest records, one a line: as a table, unless that is wider than `columns`. */
  ledger(columns?: number): string[];
}
