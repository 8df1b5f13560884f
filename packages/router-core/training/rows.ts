import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readJsonLines } from "../../../scripts/json-lines.ts";
import { type Cues, cuesOf } from "../src/prompt/kind.ts";
import { takeIn } from "../src/prompt/take-in.ts";
import { complaintCuesOf } from "../src/readers/builtin/complaint-cues.ts";
import { SUBJECTS } from "../src/readers/builtin/network.ts";
import { shapeOf, tokenise, type Vocabulary } from "../src/readers/builtin/tokens.ts";
import type { Label } from "./corpus/label.ts";
import type { CorpusRow } from "./corpus/rebuild.ts";

export interface Row extends Label {
  /**
   * The corpus's own sets, or: `sampled`, real tasks with the rare routes over-sampled; `dialogue` and `written`,
   * model-written with and without follow-ups in mind.
   */
  readonly set: CorpusRow["picked_by"] | "sampled" | "dialogue" | "written";
  readonly prompt: string;
  readonly lang?: string;
  /** Only the real rows have one. */
  readonly author?: string;
  /** It is in the corpus and among the sampled tasks: measured in both, and learned from once. */
  readonly isRepeat?: boolean;
}

const DATA = join(import.meta.dirname, "data");
const DIALOGUES = ["conversations.jsonl", "follow-ups.jsonl", "terse.jsonl"];
/** Kinds and features were labelled on this much of a message. */
const LABELLED_LENGTH = 1200;

const openingOf = (prompt: string): string =>
  prompt
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "")
    .slice(0, 80);

/** What a row that was written for its kind and features would most likely be after a change, where those tell. */
function likelyComplaint({ kind, features = [] }: Label): boolean | undefined {
  if (kind === "stuck" || features.join() === "debugging") return true;
  const isNewWork =
    features.length > 0 && features.every((each) => each === "architecture" || each === "search");
  return kind === "continuation" || isNewWork ? false : undefined;
}

export function writtenRows(): Row[] {
  return readdirSync(DATA)
    .sort()
    .flatMap((name) =>
      readJsonLines<Row>(join(DATA, name)).map(
        (row): Row => ({
          complaint: likelyComplaint(row),
          ...row,
          set: DIALOGUES.includes(name) ? "dialogue" : "written",
        }),
      ),
    );
}

export function realRows(corpus: string, sampled: string | undefined): Row[] {
  const tasks = (sampled ? readJsonLines<Row>(sampled) : []).map(
    (row): Row => ({ ...row, set: "sampled", kind: "task" }),
  );
  const openings = new Set(tasks.map(({ prompt }) => openingOf(prompt)));
  const rowOf = ({ picked_by: set, ...row }: CorpusRow): Row => {
    if (!row.kind) return { ...row, set };
    const prompt = row.prompt.slice(0, LABELLED_LENGTH).toWellFormed();
    return { ...row, set, prompt, isRepeat: openings.has(openingOf(prompt)) };
  };
  return [...readJsonLines<CorpusRow>(corpus).map(rowOf), ...tasks];
}

const weighed = (cues: readonly Cues[]): number[][] =>
  cues.flatMap(({ hashes, weight }) => hashes.map((cue) => [cue >>> 0, weight]));

/** A row as the models will see it, so that training and inference share one intake and one tokeniser. */
export function encode(row: Row, vocabulary: Vocabulary): object {
  const { set, prompt, kind = "", features, complaint, ambiguous = false, author = "", isRepeat } = row;
  const message = takeIn(prompt);
  return {
    set,
    author,
    kind,
    ambiguous,
    isUsed: !isRepeat && kind !== "machine" && message.own + message.pasted !== "",
    labels: SUBJECTS.map(
      (subject) => (subject === "complaint" ? complaint : features?.includes(subject)) ?? null,
    ),
    tokens: tokenise(message, vocabulary).map((token) => token.row),
    cues: weighed(cuesOf(message)),
    complaintCues: weighed(complaintCuesOf(message)),
    shape: shapeOf(message),
  };
}
