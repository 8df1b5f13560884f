import { BLOCK_SHAPES } from "./blocks.ts";
import { LOGIN_SHAPES } from "./logins.ts";
import { PROSE_SHAPES } from "./prose.ts";
import { SETTING_SHAPES } from "./settings.ts";
import { type CredentialKind, type Shape, spansOf } from "./shape.ts";
import { UNNAMED_SHAPES } from "./unnamed.ts";
import { looksRandom } from "./values.ts";
import { VENDOR_SHAPES } from "./vendors.ts";
import { viewsOf } from "./views.ts";
import { WORD_SHAPES } from "./words.ts";

/** A text after masking, and how many parts of it were replaced. */
export interface Masked {
  readonly text: string;
  readonly count: number;
}

const SHAPES: readonly Shape[] = [
  ...VENDOR_SHAPES,
  ...LOGIN_SHAPES,
  ...SETTING_SHAPES,
  ...BLOCK_SHAPES,
  ...PROSE_SHAPES,
  ...WORD_SHAPES,
  ...UNNAMED_SHAPES,
];
const LONG_RUN = /[\w+=-]{32}[\w+=-]*/g;

/** The kind of a credential anywhere in the text. This is a list of shapes, not a guarantee. */
export function findCredential(text: string): CredentialKind | undefined {
  const views = viewsOf(text);
  return SHAPES.find((shape) => views.some((view) => !spansOf(shape, view.text).next().done))?.kind;
}

/** Replaces long random runs that may or may not be secret. Commit hashes, UUIDs, paths and names stay. */
export function maskDoubtful(text: string): Masked {
  let count = 0;
  const masked = text.replace(LONG_RUN, (run) => {
    if (!looksRandom(run.replace(/^[\w-]{1,40}=(?=\w)/, ""))) return run;
    count += 1;
    return "[long-value]";
  });
  return { text: masked, count };
}

/** Replaces the value of every credential, and every doubtful run. */
export function maskCredentials(text: string): Masked {
  const spans = viewsOf(text)
    .flatMap((view) => SHAPES.flatMap((shape) => Array.from(spansOf(shape, view.text), view.toOriginal)))
    .sort(([a], [b]) => a - b);
  const kept: string[] = [];
  let position = 0;
  for (const [start, end] of spans) {
    if (start >= position) kept.push(text.slice(position, start));
    position = Math.max(position, end);
  }
  const doubtful = maskDoubtful([...kept, text.slice(position)].join("[credential]"));
  return { text: doubtful.text, count: kept.length + doubtful.count };
}
