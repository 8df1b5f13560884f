import { existsSync, readFileSync } from "node:fs";
import type { Router } from "@evenhand/router-core";
import type { Context, Omp } from "../host/omp.ts";

export const HISTORY_ENTRY = "cockpit-router";

/** Where the router's files are, and how it was installed. */
export interface Place {
  readonly optionsPath: string;
  readonly choicesPath: string;
  /** The plugin's `router` feature is on, so a missing `startMode` means `builtin`. */
  isOnByDefault: boolean;
}

/** The main agent and its router. */
export interface Conversation {
  readonly omp: Omp;
  readonly router: Router;
  /** Of the session under way. */
  ctx: Context;
  /** Notices that are about to be shown. */
  readonly notices: string[];
}

/** Whether there is no need to load the router in order to learn that it starts off. */
export function isPlainlyOff({ optionsPath, isOnByDefault }: Place): boolean {
  if (!existsSync(optionsPath)) return !isOnByDefault;
  try {
    return JSON.parse(readFileSync(optionsPath, "utf8")).startMode === "off";
  } catch {
    return false;
  }
}

export const storedRows = ({ sessionManager }: Context): unknown[] =>
  sessionManager.getBranch().flatMap(({ customType, data }) => (customType === HISTORY_ENTRY ? [data] : []));
