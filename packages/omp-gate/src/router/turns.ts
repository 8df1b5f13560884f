// The main agent's turns, from a prompt to the agent's last word. OMP calls that a run.
import type { OfferAnswer } from "@evenhand/router-core";
import type { Conversation } from "./place.ts";
import { noteOf, passResult, textOf } from "./results.ts";
import { answerTyped, notify, watchKey } from "./screen.ts";
import { applyEffort, restoreLevel, standingMark } from "./thinking.ts";
import { createTyped } from "./typed.ts";

const POLL_MS = 100;

export function followTurns(conversation: Conversation): { listen(): void; settleEffort(): Promise<void> } {
  const { omp, router } = conversation;
  const typed = createTyped(process.argv.slice(2));
  let isRunning = false;
  let stopListening: (() => void) | undefined;
  /** The prompt that has not reached the model yet. OMP may ask about it up to three times. */
  let waiting: { text: string; lines: string[]; watch: unknown } | undefined;

  function stopWaiting(): void {
    if (waiting) conversation.ctx.clearTimer(waiting.watch);
    waiting = undefined;
  }

  async function end(answer?: string): Promise<void> {
    stopWaiting();
    isRunning = false;
    restoreLevel(conversation);
    const footnote = await router.onTurnEnd(answer);
    if (footnote) notify(conversation, `Cockpit: ${footnote}`);
  }

  /** Sets the level that the router now wants, if a turn is under way. */
  async function settleEffort(): Promise<void> {
    if (isRunning) await applyEffort(conversation);
  }

  async function take(answer: OfferAnswer): Promise<void> {
    // First, so that a level which the person set earlier does not undo what they accept now.
    standingMark(conversation);
    await router.answerOffer(answer);
    await settleEffort();
  }

  omp.on("input", ({ text }) => {
    const answer = answerTyped(conversation, text);
    if (answer) void take(answer);
    else typed.onInput(text);
    return answer && { handled: true };
  });
  omp.on("before_agent_start", async ({ prompt: text }, ctx) => {
    // The gate has stopped the prompt, or the person has.
    if (ctx.isIdle()) return undefined;
    if (waiting?.text !== text) {
      standingMark(conversation);
      const lines = await router.onPrompt({
        text,
        sender: ctx.mode === "tui" ? typed.senderOf(text) : "headless",
      });
      isRunning = true;
      if (!ctx.isIdle()) await settleEffort();
      stopWaiting();
      // A prompt that is stopped before its first request has no event for that.
      waiting = { text, lines, watch: ctx.setInterval(() => ctx.isIdle() && end(), POLL_MS) };
    }
    return waiting.lines.length > 0 ? { message: noteOf(waiting.lines) } : undefined;
  });
  omp.on("turn_start", () => {
    stopWaiting();
    isRunning = true;
    return settleEffort();
  });
  omp.on("tool_result", async (result) => {
    // The next request's level is fixed before its `turn_start`, and what the router said may have raised it.
    if (await passResult(omp, router, result)) await settleEffort();
  });
  omp.on("agent_end", async ({ willContinue, messages }) => {
    const last = messages.findLast(({ role }) => role === "assistant");
    if (!willContinue) await end(last?.stopReason === "stop" ? textOf(last.content) : undefined);
  });
  // These end a turn with no `agent_end`, and the next session would inherit a raised level.
  for (const name of [
    "session_before_switch",
    "session_before_branch",
    "session_before_tree",
    "session_shutdown",
  ] as const)
    omp.on(name, () => (isRunning ? end() : undefined));

  return {
    settleEffort,
    // OMP drops a plugin's listeners with some sessions, and not with others.
    listen() {
      stopListening?.();
      stopListening = conversation.ctx.ui.onTerminalInput(() => {
        typed.onKey(conversation.ctx.ui.getEditorText());
        watchKey(conversation, take);
      });
    },
  };
}
