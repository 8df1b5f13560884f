import { isChecked } from "../activity/turn.ts";
import type { Decision } from "../advice/decide.ts";
import type { TranscriptFormat } from "../hosts/transcripts/entry.ts";
import { weekOf } from "./calendar.ts";
import { plainPath } from "./excerpt.ts";
import { placeOf, quoteOf } from "./moments.ts";
import type { NoteOf } from "./note.ts";
import type { Replayed } from "./replay.ts";
import type { Count, Place, Rework, Run, Split } from "./report.ts";
import { resumeCommand } from "./resume.ts";

const RUNS_KEPT = 20;

/** What is known of the turn under way. */
interface Turn {
  readonly isAfterComplaint: boolean;
  model?: string | undefined;
  at?: number | undefined;
  hasLine?: boolean;
  hasComplaintLine?: boolean;
}

/** A run of complaints, whose words are masked only if it is among the worst. */
interface OpenRun {
  /** The id of its first complaint, which its forks share. */
  readonly key: unknown;
  readonly complaints: number;
  readonly at: number;
  readonly place: () => Place;
  readonly resume: () => string | null;
  readonly project: string;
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
  const [weeks, projects, models] = [
    new Map<string, Split>(),
    new Map<string, Split>(),
    new Map<string, Split>(),
  ];
  let runs = new Map<unknown, OpenRun>();

  const worstRuns = (): OpenRun[] =>
    [...runs.values()].sort((a, b) => b.complaints - a.complaints || b.at - a.at).slice(0, RUNS_KEPT);

  function countTurn(turn: Turn, { before }: Replayed, project: string, isComplaint: boolean): void {
    // The line is given after a complaint, when the next fix fails more often anyway. Only such turns compare.
    const isSecondTry = turn.isAfterComplaint || turn.hasComplaintLine;
    const counts = [
      total,
      isChecked(before.facts) ? pairs.checked : pairs.unchecked,
      splitIn(projects, project),
      splitIn(models, turn.model ?? ""),
      ...(turn.at === undefined ? [] : [splitIn(weeks, weekOf(turn.at))]),
      ...(isSecondTry ? [turn.hasLine ? pairs.withLine : pairs.withoutLine] : []),
    ];
    for (const count of counts) {
      count.turns += 1;
      count.complaints += Number(isComplaint);
    }
  }

  function keep(run: OpenRun): void {
    if (run.complaints > (runs.get(run.key)?.complaints ?? 0)) runs.set(run.key, run);
    if (runs.size > 2 * RUNS_KEPT) runs = new Map(worstRuns().map((each) => [each.key, each]));
  }

  function openConversation(format: TranscriptFormat): ReturnType<ReworkCounter["openConversation"]> {
    let turn: Turn = { isAfterComplaint: false };
    let run: OpenRun | undefined;

    function withComplaint(replayed: Replayed, note: NoteOf<"prompt">): OpenRun {
      const quote = quoteOf(replayed);
      const first = run ?? {
        key: note.id ?? note,
        at: note.at ?? 0,
        place: () => placeOf(note, format, quote()),
      };
      const complaints = (run?.complaints ?? 0) + 1;
      return { ...first, complaints, project: note.projectRoot, resume: () => resumeCommand(format, note) };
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
      if (complaint) run = withComplaint(replayed, note);
      if (complaint && run && !note.isCopy) keep(run);
      turn = { isAfterComplaint: state.complaints > 0, model: turn.model, at: note.at };
    };
  }

  const finish = (): Rework => ({
    ...total,
    ...pairs,
    byWeek: [...weeks.values()].sort((a, b) => (a.name < b.name ? -1 : 1)),
    byProject: [...projects.values()].sort(mostTurnsFirst),
    byModel: [...models.values()].sort(mostTurnsFirst),
    runs: worstRuns().map(
      ({ complaints, project, place, resume }): Run => ({
        complaints,
        ...place(),
        project: plainPath(project),
        resume: resume(),
      }),
    ),
  });

  return { openConversation, finish };
}
