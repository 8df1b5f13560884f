import { lstatSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { openSettings, type Settings } from "@evenhand/gate-policy";
import { replaceFile } from "../host/replace-file.ts";

/** A save takes a moment, so an older lock was left by a process that died. */
const STALE_LOCK_MS = 10_000;

function withLock(lock: string, work: () => void): void {
  mkdirSync(dirname(lock), { recursive: true });
  if (Date.now() - (statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) > STALE_LOCK_MS)
    rmSync(lock, { force: true });
  try {
    writeFileSync(lock, "", { flag: "wx" });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "EEXIST"
      ? new Error("another process is saving the config; try again")
      : error;
  }
  try {
    work();
  } finally {
    rmSync(lock, { force: true });
  }
}

/** A save is atomic, with mode 0600. */
export function openConfigFile(path: string, defaults?: Settings["defaults"]): Settings {
  const settings = openSettings({
    path,
    defaults,
    // Checked first, because throwing for the usual case of no file would cost more than the rest of a guard check.
    readText: () => (lstatSync(path, { throwIfNoEntry: false }) ? readFileSync(path, "utf8") : undefined),
    write: (text) => replaceFile(path, text),
  });
  return {
    ...settings,
    save: (text, expected) => withLock(`${path}.lock`, () => settings.save(text, expected)),
  };
}
