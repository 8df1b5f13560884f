import type { Context, Omp } from "../host/omp.ts";
import { followArchitects } from "./architect.ts";
import { createConversation, loadSettings } from "./conversation.ts";
import { architectHandlers, followSubagent, type Handlers, passResult } from "./handlers.ts";
import type { Place } from "./place.ts";
import { answerTyped, notify, watchKey } from "./screen.ts";
import { keepLaunchLevel, restoreLevel } from "./thinking.ts";
import { followTurns } from "./turns.ts";
import { createTyped } from "./typed.ts";

/** The router, wired to one main agent. */
export interface Cockpit {
  readonly handlers: Handlers;
  /** When another session takes the place of the last, for OMP's `reason`. */
  begin(ctx: Context, reason?: string): void;
  follow(subagent: Omp, ctx: Context): Handlers;
  runCommand(words: string, ctx: Context): Promise<void>;
}

export function openCockpit(omp: Omp, first: Context, place: Place): Cockpit {
  const conversation = createConversation(omp, first, place);
  const { router } = conversation;
  const typed = createTyped(process.argv.slice(2));
  const turns = followTurns(conversation, typed);
  const architects = followArchitects(router);
  let stopListening: (() => void) | undefined;

  function begin(ctx: Context, reason?: string): void {
    conversation.ctx = ctx;
    loadSettings(conversation);
    void (reason === "new" ? router.clear() : router.start());
    void router.ready.then(() => {
      if (!reason) keepLaunchLevel(conversation);
      restoreLevel(conversation);
    });
    for (const problem of conversation.settings.problems) notify(conversation, `Cockpit: ${problem}`);

    // OMP drops a plugin's listeners with some sessions, and not with others.
    stopListening?.();
    stopListening = ctx.ui.onTerminalInput(() => {
      typed.onKey(conversation.ctx.ui.getEditorText());
      watchKey(conversation, turns.take);
    });
  }
  begin(first);

  const handlers: Handlers = {
    ...architectHandlers(architects),
    input({ text }) {
      const answer = answerTyped(conversation, text);
      if (answer) void turns.take(answer);
      else typed.onInput(text);
      return answer && { handled: true };
    },
    before_agent_start: turns.onPrompt,
    turn_start: turns.onRequest,
    async tool_result(result) {
      const { raised } = router.session.state.task;
      await passResult(omp, router, result);
      if (router.session.state.task.raised !== raised) await turns.settleEffort();
    },
    async agent_end(event) {
      if (!event.willContinue) architects.dropUnstarted();
      await turns.onAgentEnd(event);
    },
    // The next session would inherit a raised level.
    session_before_switch: turns.interrupt,
    session_before_branch: turns.interrupt,
    session_before_tree: turns.interrupt,
    session_shutdown: turns.interrupt,
    // Going back undoes no edit, so the mode and an owed review stay, and are written to the new branch.
    session_branch: () => router.onCompacted(),
    session_tree: () => router.onCompacted(),
  };

  return {
    handlers,
    begin,
    follow: (subagent, ctx) => followSubagent(subagent, ctx, router, architects),
    async runCommand(words, ctx) {
      notify(conversation, await router.runCommand(words, ctx.mode === "tui" ? "terminal" : "headless"));
      await turns.settleEffort();
    },
  };
}
