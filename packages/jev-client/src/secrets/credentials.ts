import { loginShapes } from "./logins.ts";
import { proseShapes } from "./prose.ts";
import { type CredentialKind, type Shape, spansOf, viewsOf } from "./scan.ts";
import { settingShapes } from "./settings.ts";
import { unnamedShapes } from "./unnamed.ts";
import { looksRandom } from "./values.ts";
import { vendorShapes } from "./vendors.ts";

/** A text after masking, and how many parts of it were replaced. */
export interface Masked {
  readonly text: string;
  readonly count: number;
}

let built: Shape[] | undefined;
/** Built on first use, since a plugin that is switched off still imports this. */
function shapes(): Shape[] {
  built ??= [vendorShapes, loginShapes, settingShapes, proseShapes, unnamedShapes].flatMap((list) => list());
  return built;
}

const LONG_RUN = /[\w+=-]{32}[\w+=-]*/g;

/** The kind of a credential anywhere in the text. This is a list of shapes, not a guarantee. */
export function findCredential(text: string): CredentialKind | undefined {
  const views = viewsOf(text);
  return shapes().find((shape) => views.some((view) => !spansOf(shape, view.text).next().done))?.kind;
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
    .flatMap((view) => shapes().flatMap((shape) => Array.from(spansOf(shape, view.text), view.toOriginal)))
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
