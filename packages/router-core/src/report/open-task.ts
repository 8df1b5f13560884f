import { quoteOf } from "./moments.ts";
import type { Note } from "./note.ts";
import type { Replayed } from "./replay.ts";
import type { StuckTask } from "./report.ts";

/** The piece of work that a conversation is at. */
export interface OpenTask {
  /** The id of the prompt that began it, which its forks share. */
  readonly id?: string | undefined;
  readonly quote?: () => string;
  /** Whether the router took that note for a task. */
  readonly isRouted?: boolean;
  hasWorked?: boolean;
  stuck?: StuckTask;
  /** The note at which it got stuck, until that agent's next request. */
  turningPoint?: Note | undefined;
}

/** Work that a command or a handed-over plan began is no task to the router, but it needs a name all the same. */
export function taskAt(task: OpenTask, replayed: Replayed, isNewTask: boolean): OpenTask {
  const { note, message } = replayed;
  if (note.agent) return task;
  if (note.type === "clear") return {};
  if (note.type === "request" && note.usage.input > 0) task.hasWorked = true;
  if (note.type !== "prompt" || !message) return task;
  const isBetterName =
    message.kind === "command" || !task.hasWorked || (message.kind === "continuation" && !task.quote);
  return isNewTask || (isBetterName && !task.isRouted && !task.stuck)
    ? { id: note.id, quote: quoteOf(replayed), isRouted: isNewTask }
    : task;
}

/** Whether this is the very request that led to the third failure, which is no part of what came after. */
export function ledToStuck(task: OpenTask, note: Note): boolean {
  if (note.type !== "request" || !task.turningPoint || task.turningPoint.agent !== note.agent) return false;
  task.turningPoint = undefined;
  return note.isWrittenLate === true;
}
