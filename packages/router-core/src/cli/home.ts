import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import { InputError } from "./output.ts";

/** Undefined for a user who has none, as in many containers. An empty HOME must not mean the working folder. */
export function findHome(): string | undefined {
  try {
    return isAbsolute(homedir()) ? homedir() : undefined;
  } catch {
    return undefined;
  }
}

export function requireHome(otherwise: string): string {
  const home = findHome();
  if (!home) throw new InputError(`there is no home folder; set HOME, or ${otherwise}`);
  return home;
}
