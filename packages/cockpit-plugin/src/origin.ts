import type { Mode } from "@evenhand/router-core";
import type { Origin } from "./claude-code.ts";
import type { Options } from "./options.ts";

/** The terminal, the person's remote client, and a headless run. */
export const isPerson = ({ kind }: Origin): boolean => ["composer", "bridge", "sdk"].includes(kind);

/** An agent can start a headless run, so that is no proof that a person wants prompts sent to a third party. */
export function isPersonChoosing(mode: Mode, origin: Origin, { allowHeadlessJev }: Options): boolean {
  return isPerson(origin) && (mode !== "jev" || origin.kind !== "sdk" || allowHeadlessJev);
}
