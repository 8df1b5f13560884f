import type { TranscriptFormat, Usage } from "../hosts/transcripts/entry.ts";
import { createAccounts } from "./accounts.ts";
import { createCalendar } from "./calendar.ts";
import { byTime, placeOf, quoteOf, saidAt, stuckAt } from "./moments.ts";
import { ledToStuck, type OpenTask, taskAt } from "./open-task.ts";
import type { Replayed } from "./replay.ts";
import {
  ESTIMATED_PARTS,
  type Findings,
  PAUSE_MINUTES,
  type Place,
  type Said,
  type StuckTask,
} from "./report.ts";
import { createReworkCounter } from "./rework.ts";
import { followContext } from "./split-tokens.ts";
import { beyond, NO_USAGE, tokensOf } from "./usage.ts";

const SAID_KEPT = 1000;

export interface Adder {
  /** Takes the notes of one more conversation, in order. */
  openConversation(format: TranscriptFormat): (replayed: Replayed) => void;
  finish(): Findings;
}

/** A fork's copied notes are followed, so that its task and its context are right, but they count only once. */
export function createAdder(): Adder {
  const calendar = createCalendar();
  const accounts = createAccounts();
  const rework = createReworkCounter();
  const stuckByTask = new Map<unknown, StuckTask>();
  const parts = {
    earlierTurns: 0,
    lookUps: 0,
    otherWork: 0,
    opening: 0,
    subagents: 0,
    sideCalls: 0,
    output: 0,
  };
  const tokens = { total: 0, cached: 0, parts, estimated: ESTIMATED_PARTS };
  const counts = { messages: 0, tasks: 0, subagents: { started: 0, read: 0 }, repeatedEntries: 0 };
  const spoken: Findings["spoken"] = {};
  let said: Said[] = [];
  const latestSaid = (): Said[] => said.sort(byTime).slice(-SAID_KEPT);

  function countTokens(usage: Usage, at: number | undefined): void {
    tokens.total += tokensOf(usage);
    tokens.cached += usage.cached;
    calendar.add(at, "tokens", tokensOf(usage));
  }

  function countWork({ note, activity }: Replayed, agents: Set<string>): void {
    if (activity?.isDelegation) counts.subagents.started += 1;
    if (!note.agent || agents.has(note.agent)) return;
    agents.add(note.agent);
    counts.subagents.read += 1;
  }

  function countSaid(replayed: Replayed, place: () => Place): void {
    for (const each of saidAt(replayed, place)) {
      spoken[each.topic] = (spoken[each.topic] ?? 0) + 1;
      said.push(each);
    }
    if (said.length > 2 * SAID_KEPT) said = latestSaid();
  }

  function noteStuck(replayed: Replayed, place: () => Place, task: OpenTask): void {
    const stuck = stuckAt(replayed, place);
    const key = task.id ?? task;
    // A copy can only lead back to the task that its original made stuck.
    if (!stuck || (replayed.note.isCopy && !stuckByTask.has(key))) return;
    task.stuck = stuckByTask.get(key) ?? stuck;
    task.turningPoint = replayed.note;
    stuckByTask.set(key, task.stuck);
    if (task.stuck === stuck) calendar.add(replayed.note.at, "stuck", 1);
  }

  function openConversation(format: TranscriptFormat): (replayed: Replayed) => void {
    const shareOut = followContext(parts);
    const account = accounts.openConversation();
    const countRework = rework.openConversation(format);
    const agents = new Set<string>();
    let task: OpenTask = {};
    let lastAt = Number.NEGATIVE_INFINITY;

    return (replayed) => {
      const { note, effects, message } = replayed;
      const { isCopy = false, counted = NO_USAGE } = note;
      const fresh = "usage" in note ? beyond(note.usage, counted) : NO_USAGE;
      const isPersons = message?.kind === "task" || message?.kind === "continuation";
      const decision = isPersons
        ? effects.findLast((effect) => effect.type === "decided")?.decision
        : undefined;
      // To the router a complaint is about the task before it, however much it reads like a new one.
      const isNewTask = decision?.kind === "task" && !decision.complaint;
      task = taskAt(task, replayed, isNewTask);

      shareOut(replayed, fresh, isPersons);
      account(note, fresh);
      countRework(replayed, decision);
      if ("usage" in note) countTokens(fresh, note.at);

      const gap = Math.max(0, (note.at ?? lastAt) - lastAt);
      lastAt = Math.max(lastAt, note.at ?? lastAt);
      const after = ledToStuck(task, note) ? undefined : task.stuck?.after;
      if (after) {
        after.tokens += tokensOf(fresh);
        after.requests += Number(note.type === "request" && fresh.input > 0 && counted.input === 0);
        after.ms += !isCopy && gap <= PAUSE_MINUTES * 60_000 ? gap : 0;
      }

      if (isCopy) counts.repeatedEntries += 1;
      else {
        counts.messages += Number(isPersons);
        counts.tasks += Number(isNewTask);
        if (isNewTask) calendar.add(note.at, "tasks", 1);
        countWork(replayed, agents);
      }
      if (effects.length === 0 || !("file" in note)) return;
      const placeWith = (quote?: () => string) => (): Place => placeOf(note, format, quote?.() ?? "");
      // What is said of a message, such as a complaint, stands beside that message.
      if (!isCopy) countSaid(replayed, placeWith(message ? quoteOf(replayed) : task.quote));
      if (!task.stuck) noteStuck(replayed, placeWith(task.quote), task);
    };
  }

  function finish(): Findings {
    const { unlisted, uncountedCompactions } = accounts.finish();
    for (const { usage, at } of unlisted) {
      countTokens(usage, at);
      parts.sideCalls += tokensOf(usage);
    }
    return {
      rework: rework.finish(),
      ...counts,
      stuck: [...stuckByTask.values()].sort(byTime),
      spoken,
      said: latestSaid(),
      tokens: { ...tokens, uncountedCompactions },
      days: calendar.days(),
    };
  }

  return { openConversation, finish };
}
