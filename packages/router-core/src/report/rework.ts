import { isChecked } from "../activity/turn.ts";
import type { Decision } from "../advice/decide.ts";
import type { TranscriptFormat } from "../hosts/transcripts/entry.ts";
import { weekOf } from "./calendar.ts";
import { byTime, placeOf, quoteOf } from "./moments.ts";
import type { NoteOf } from "./note.ts";
import { plainPath } from "./plain-path.ts";
import type { Replayed } from "./replay.ts";
import type { Count, Place, Rework, Run, Split } from "./report.ts";
import { resumeCommand } from "./resume.ts";

const RUNS_KEPT = 20;

/** What is known of the turn under way. */
interface Turn {
  readonly isAfterComplaint: boolean;
  model?: string | undefined;
  hasLine?: boolean;
  hasComplaintLine?: boolean;
}

export interface ReworkCounter {
  /** Takes the notes of one more conversation, with the router's decision on each message of the person's. */
  openConversation(format: TranscriptFormat): (replayed: Replayed, decision: Decision | undefined) => void;
  finish(): Rework;
}

const none = (): Count => ({ turns: 0, complaints: 0 });
const mostTurnsFirst = (a: Split, b: Split): number => b.turns - a.turns;

function splitIn(splits: Map<string, Split>, name: string): Split {
  const split = splits.get(name) ?? { name: plainPath(name), ...none() };
  splits.set(name, split);
  return split;
}

export function createReworkCounter(): ReworkCounter {
  const total = none();
  const pairs = { checked: none(), unchecked: none(), withLine: none(), withoutLine: none() };
  const weeks = new Map<string, Split>();
  const projects = new Map<string, Split>();
  const models = new Map<string, Split>();
  /** By the id of the first complaint, which forks share. */
  const runs = new Map<unknown, Run>();

  function countTurn(turn: Turn, { before, note }: Replayed, project: string, isComplaint: boolean): void {
    // The line is given after a complaint, when the next fix fails more often anyway. Only such turns compare.
    const isSecondTry = turn.isAfterComplaint || turn.hasComplaintLine;
    const counts = [
      total,
      isChecked(before.facts) ? pairs.checked : pairs.unchecked,
      splitIn(projects, project),
      splitIn(models, turn.model ?? ""),
      ...(note.at === undefined ? [] : [splitIn(weeks, weekOf(note.at))]),
      ...(isSecondTry ? [turn.hasLine ? pairs.withLine : pairs.withoutLine] : []),
    ];
    for (const count of counts) {
      count.turns += 1;
      count.complaints += Number(isComplaint);
    }
  }

  function openConversation(format: TranscriptFormat): ReturnType<ReworkCounter["openConversation"]> {
    let turn: Turn = { isAfterComplaint: false };
    let run: { readonly id: unknown; readonly place: Place; complaints: number } | undefined;

    function onComplaint(replayed: Replayed, note: NoteOf<"prompt">): void {
      run ??= { id: note.id ?? note, place: placeOf(note, format, quoteOf(replayed)()), complaints: 0 };
      const complaints = ++run.complaints;
      if (complaints <= (runs.get(run.id)?.complaints ?? 0)) return;
      runs.set(run.id, {
        complaints,
        ...run.place,
        project: plainPath(note.projectRoot),
        resume: resumeCommand(format, note),
      });
    }

    return (replayed, decision) => {
      const { note, state } = replayed;
      if (note.agent) return;
      if (note.type === "request") turn.model = note.model;
      if (note.type === "router-line") turn.hasLine = true;
      if (note.type === "router-line" && note.topic === "complaint") turn.hasComplaintLine = true;
      if (note.type === "clear") turn = { isAfterComplaint: false };
      if (state.complaints === 0) run = undefined;
      if (note.type !== "prompt" || !decision) return;

      // The router looks for a complaint only after a change of code.
      const { complaint } = decision;
      if (complaint !== undefined && !note.isCopy) countTurn(turn, replayed, note.projectRoot, complaint);
      if (complaint) onComplaint(replayed, note);
      turn = { isAfterComplaint: state.complaints > 0, model: turn.model };
    };
  }

  const finish = (): Rework => ({
    ...total,
    ...pairs,
    byWeek: [...weeks.values()].sort((a, b) => (a.name < b.name ? -1 : 1)),
    byProject: [...projects.values()].sort(mostTurnsFirst),
    byModel: [...models.values()].sort(mostTurnsFirst),
    runs: [...runs.values()].sort((a, b) => b.complaints - a.complaints || byTime(b, a)).slice(0, RUNS_KEPT),
  });

  return { openConversation, finish };
}
