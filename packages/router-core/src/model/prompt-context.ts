/** With Opus as the main model (`OPUS_LED`) the architect is consulted only when the person asks. */
export type Profile = "SONNET_LED" | "OPUS_LED";

/** What the host knows about a message besides its text. */
export interface PromptContext {
  /** Leave it out where the host cannot tell: injected text is then recognised by its wrappers and its layout. */
  readonly origin?: "person" | "command" | "machine";
  /** A plan is under way, as with an unfinished item in the host's task list. Default false. */
  readonly isPlanOpen?: boolean;
  /** No task has come before it in this conversation. Default false. */
  readonly isFirst?: boolean;
  /** The agent has just changed code, so the message is also read for a complaint. Default false. */
  readonly afterChange?: boolean;
  /** For a conversation: the host is in plan mode, which opens a plan once it has a task. Default false. */
  readonly isPlanMode?: boolean;
  /** Default `SONNET_LED`. */
  readonly profile?: Profile;
  /** Silences the `effort` notice. Default false. */
  readonly isEffortHigh?: boolean;
  /** How often in a row the same check has failed. Default 0. */
  readonly failureStreak?: number;
}

/** The profile of a session whose main agent runs this model. */
export const profileOfModel = (model: string): Profile => (/opus/i.test(model) ? "OPUS_LED" : "SONNET_LED");

/** Whether a host's effort level is `high` or above. */
export const isHighEffort = (effort: unknown): boolean => ["high", "xhigh", "max"].includes(String(effort));
