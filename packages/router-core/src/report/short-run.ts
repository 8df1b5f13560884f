import { setFlagsFromString } from "node:v8";

/** The first V8, that of Node 24, whose middle compiler is on by default. */
const WITH_MAGLEV = 13;

/**
 * A report is over in seconds and keeps both cores busy, so V8's costliest compiling never pays for itself. Leaving it
 * out saves a seventh of the time. This holds for the whole process; call it once the built-in modules have loaded,
 * as their code cache is only good for the default flags.
 */
export function tuneForShortRun(): void {
  if (process.versions.bun || Number.parseInt(process.versions.v8, 10) < WITH_MAGLEV) return;
  setFlagsFromString("--no-turbofan --no-regexp-tier-up");
}
