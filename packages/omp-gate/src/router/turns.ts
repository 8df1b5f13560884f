import type { OfferAnswer } from "@evenhand/router-core";
import type { Context, Events } from "../host/omp.ts";
import { noteOf } from "./conversation.ts";
import { textOf } from "./handlers.ts";
import type { Conversation } from "./place.ts";
import { notify } from "./screen.ts";
import { applyEffort, noticeOwnLevel, restoreLevel } from "./thinking.ts";
import type { Typed } from "./typed.ts";

const POLL_MS = 100;

/** The main agent's turns, from a prompt to the agent's last word. OMP calls that a run. */
export interface Turns {
  onPrompt(event: Events["before_agent_start"], ctx: Context): Promise<object | undefined>;
  onRequest(): Promise<void>;
  /** Sets the level that the router now wants, if a turn is under way. */
  settleEffort(): Promise<void>;
  onAgentEnd(event: Events["agent_end"]): Promise<void>;
  /** Ends a turn that will have no `agent_end`. */
  interrupt(): Promise<void>;
  take(answer: OfferAnswer): Promise<void>;
}

export function followTurns(conversation: Conversation, typed: Typed): Turns {
  const { router } = conversation;
  let isRunning = false;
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

  async function settleEffort(): Promise<void> {
    if (isRunning) await applyEffort(conversation);
  }

  return {
    async onPrompt({ prompt: text }, ctx) {
      // The gate has stopped the prompt, or the person has.
      if (ctx.isIdle()) return undefined;
      if (waiting?.text !== text) {
        noticeOwnLevel(conversation);
        const lines = await router.onPrompt(
          ctx.mode === "tui" ? typed.promptOf(text) : { text, sender: "headless" },
        );
        isRunning = true;
        if (!ctx.isIdle()) await settleEffort();
        stopWaiting();
        // A prompt that is stopped before its first request has no event for that.
        waiting = { text, lines, watch: ctx.setInterval(() => ctx.isIdle() && end(), POLL_MS) };
      }
      return waiting.lines.length > 0 ? { message: noteOf(waiting.lines) } : undefined;
    },
    onRequest() {
      stopWaiting();
      isRunning = true;
      return settleEffort();
    },
    settleEffort,
    async onAgentEnd({ willContinue, messages }) {
      const last = messages.findLast(({ role }) => role === "assistant");
      if (!willContinue) await end(last?.stopReason === "stop" ? textOf(last.content) : undefined);
    },
    interrupt: async () => void (isRunning && (await end())),
    async take(answer) {
      noticeOwnLevel(conversation);
      await router.answerOffer(answer);
      await settleEffort();
    },
  };
}
