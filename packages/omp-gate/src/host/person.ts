import type { Context, Level } from "./omp.ts";

/** The terminal wipes a notice that is shown just before an abort. */
const AFTER_ABORT_MS = 100;
const EXIT_STOPPED = 3;
/** OMP puts a stopped prompt back, so a command that is typed next would only lengthen it. */
const BACK_IN_EDITOR = "Clear the editor first, with Ctrl+C; Up brings your prompt back.";

/** The main agent's context. A subagent has no screen, and its stderr would tear the main one. */
let mainContext: Context | undefined;

export function isSubagent(ctx: Context): boolean {
  return ctx.agent
    ? ctx.agent.kind === "sub"
    : ctx.sessionManager.getEntries().some(({ type }) => type === "session_init");
}

/** An editor may hold several main agents. A subagent's file lies in a folder that is named after its own. */
export function mainAgentOf<Main extends { readonly ctx: Context }>(
  subagent: Context,
  mains: readonly Main[],
): Main | undefined {
  const file = subagent.sessionManager.getSessionFile() ?? "";
  return mains.findLast(({ ctx }) => mains.length === 1 || file.includes(ctx.sessionManager.getSessionId()));
}

/** Returns whether this is the main agent's session. */
export function noticeSession(ctx: Context): boolean {
  if (!isSubagent(ctx)) mainContext = ctx;
  return mainContext === ctx;
}

export const hasScreen = (ctx: Context): boolean => (mainContext ?? ctx).hasUI;

/** In print mode OMP drops notices, so they go to stderr. */
export function tell(ctx: Context, message: string, level: Level): void {
  if (hasScreen(ctx)) (mainContext ?? ctx).ui.notify(message, level);
  else process.stderr.write(`${message}\n`);
}

/** Keeps the prompt from the model, and says why. */
export async function stopPrompt(ctx: Context, message: string): Promise<void> {
  ctx.abort();
  const shown = ctx.mode === "tui" && !isSubagent(ctx) ? `${message} ${BACK_IN_EDITOR}` : message;
  if (ctx.hasUI) ctx.setTimeout(() => tell(ctx, shown, "error"), AFTER_ABORT_MS);
  else if (isSubagent(ctx) || !["print", "json"].includes(ctx.mode)) tell(ctx, message, "error");
  else {
    // Left to finish, print mode would exit 0, and under `-c` print the previous answer as if it were this one's.
    await new Promise((written) => process.stderr.write(`${message}\n`, written));
    process.exit(EXIT_STOPPED);
  }
}
