import { join } from "node:path";
import { readJsonLines } from "../../../../scripts/json-lines.ts";
import type { Source } from "./extract.ts";

/** A line of `labels/repositories.jsonl`. Owners whose histories share many texts are one `author`. */
export interface Repository {
  readonly repository: string;
  readonly licence: string;
  readonly author: string;
}

/** `blind` is a second label, made without the first. */
type Pointer = readonly [digest: string, label: string, blind?: string];

/** A line of `labels/messages.jsonl`. The README beside this file says how each set was picked. */
export interface LabelledFile extends Source {
  readonly picked_by: "natural" | "model" | "change" | "suspect" | "measuring";
  readonly messages: readonly Pointer[];
}

export interface Labels {
  readonly repositories: readonly Repository[];
  readonly files: readonly LabelledFile[];
}

const LABELS_FOLDER: string = join(import.meta.dirname, "..", "labels");

export const readLabels = (): Labels => ({
  repositories: readJsonLines(join(LABELS_FOLDER, "repositories.jsonl")),
  files: readJsonLines(join(LABELS_FOLDER, "messages.jsonl")),
});
