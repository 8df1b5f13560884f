// What passes between the gate and the person: an interruption, a question, a warning and a stopped prompt.
import { join } from "node:path";
import { type Dialogs, type PromptOutcome, receiptFormat } from "@evenhand/gate-policy";
import { createFileStore } from "@evenhand/ledger/node";
import type { Context, PromptAmendment, PromptEvent } from "../host/omp.ts";
import { stopPrompt, tell } from "../host/person.ts";

const POLL_MS = 50;

/** The hook gets no signal. The only sign of Esc is that the session turns idle. */
export async function untilInterrupted<T>(
  ctx: Context,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const wasBusy = !ctx.isIdle();
  const poll = setInterval(() => wasBusy && ctx.isIdle() && controller.abort(), POLL_MS);
  try {
    return await work(controller.signal);
  } finally {
    clearInterval(poll);
  }
}

/** OMP writes a session's file only once the model has replied. */
const isOnDisk = (ctx: Context): boolean =>
  ctx.sessionManager.getEntries().some(({ message }) => message?.role === "assistant");

export async function amendPrompt(
  agentDir: string,
  outcome: PromptOutcome,
  event: PromptEvent,
  ctx: Context,
): Promise<PromptAmendment | undefined> {
  if (outcome.kind === "cancelled") return undefined;
  if (outcome.kind === "stop") {
    const strays = createFileStore({
      path: join(agentDir, "jev-gate-receipts.jsonl"),
      format: receiptFormat,
    });
    // Throwing would let the prompt through. A full disk must not do so either.
    const saved =
      isOnDisk(ctx) ||
      (await strays.append(outcome.receipt).then(
        () => true,
        () => false,
      ));
    await stopPrompt(ctx, saved ? outcome.reason : `${outcome.reason} Its receipt could not be written.`);
    return undefined;
  }
  if (outcome.warning) tell(ctx, outcome.warning, "warning");
  if (!outcome.policy || !outcome.note) return undefined;
  return {
    // The result replaces the system prompt, other plugins' amendments included.
    systemPrompt: [event.systemPrompt, outcome.policy].flat(),
    message: { customType: "omp-jev-gate-note", content: outcome.note, display: false },
  };
}

const ANSWERS = [
  { label: "No", description: "refuse it, and tell the agent why" },
  { label: "Yes", description: "run this one call" },
];

/** A new dialog would replace one that is open, so each waits for the last. */
let queue: Promise<unknown> = Promise.resolve();

/** "No" comes first, so that a stray Enter loses nothing. Undefined with no screen, or once `signal` has fired. */
export function askPerson(
  screen: Context,
  question: string,
  signal?: AbortSignal,
): Promise<boolean | undefined> {
  if (!screen.hasUI) return Promise.resolve(undefined);
  const asking = queue.then(async () => {
    const picked =
      !signal?.aborted &&
      (await screen.ui.select(question, ANSWERS, { initialIndex: 0, ...(signal && { signal }) }));
    return signal?.aborted ? undefined : picked === "Yes";
  });
  queue = asking.catch(() => {});
  return asking;
}

export const dialogsOf = ({ ui }: Context): Dialogs => ({
  mostOptions: Infinity,
  select: (title, options, initialIndex) => ui.select(title, options, { initialIndex }),
  confirm: (title, question) => ui.confirm(title, question),
  input: (title, placeholder) => ui.input(title, placeholder),
});
