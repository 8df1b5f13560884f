// In OMP the effort is the session's thinking level. Each change is noted in the session, so that it can be undone after
// a crash, and told from a change of the person's.
import type { Conversation } from "./place.ts";

const ENTRY = "cockpit-thinking";
const CHANGE = "thinking_level_change";

/** The level at which the router left the session. With `own`, it is raised and that is the person's. */
interface Mark {
  readonly level?: string;
  readonly own?: string;
}

const levelNow = ({ omp }: Conversation): string => omp.getThinkingLevel() ?? "inherit";

/** The router's last change, unless the person has since made one. Then their level stands, and the router is told. */
export function standingMark(conversation: Conversation): Mark {
  const { omp, ctx, router } = conversation;
  const branch = ctx.sessionManager.getBranch();
  const index = branch.findLastIndex(({ customType }) => customType === ENTRY);
  const mark: Mark = branch[index]?.data ?? {};
  if (!mark.level) return {};
  if (mark.level === levelNow(conversation) && !branch.slice(index).some(({ type }) => type === CHANGE))
    return mark;
  omp.appendEntry(ENTRY, {});
  router.onEffortSet();
  return {};
}

/** A level on the command line is the person's own, whatever a crash left behind. */
export function keepLaunchLevel(conversation: Conversation): void {
  if (!process.argv.some((word) => /^--thinking(?:=|$)/.test(word))) return;
  if (standingMark(conversation).own) conversation.omp.appendEntry(ENTRY, {});
}

function setLevel(conversation: Conversation, level: string, own?: string): void {
  conversation.omp.setThinkingLevel(level);
  conversation.omp.appendEntry(ENTRY, { level: levelNow(conversation), own } satisfies Mark);
}

/** Not for a model with no high level, and not under `auto`, by which the person has left the level to OMP. */
function canBeRaised({ ctx }: Conversation): boolean {
  // OMP records every level but `auto` when a session begins.
  const last = ctx.sessionManager.getBranch().findLast(({ type }) => type === CHANGE);
  const levels = ctx.models.current()?.thinking?.efforts ?? [];
  return last !== undefined && last.configured !== "auto" && levels.some((level) => /high|max/.test(level));
}

export function restoreLevel(conversation: Conversation): void {
  const { own } = standingMark(conversation);
  if (own) setLevel(conversation, own);
}

/** Asks the router for the effort of the next request, and sets it. */
export async function applyEffort(conversation: Conversation): Promise<void> {
  const own = standingMark(conversation).own ?? levelNow(conversation);
  const wanted = await conversation.router.onModelRequest(canBeRaised(conversation) ? own : undefined);
  if (!wanted) restoreLevel(conversation);
  else if (!standingMark(conversation).own && !conversation.ctx.isIdle())
    setLevel(conversation, wanted, levelNow(conversation));
}
