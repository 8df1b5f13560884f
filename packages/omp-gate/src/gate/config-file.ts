import { lstatSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { type ConfigStore, damagedConfig, type LoadedConfig, readConfig } from "@evenhand/gate-policy";
import { replaceFile } from "../host/replace-file.ts";

/** A save takes a moment, so an older lock was left by a process that died. */
const STALE_LOCK_MS = 10_000;

/** A save is atomic, with mode 0600. */
export interface ConfigFile extends ConfigStore {
  /** Never throws. */
  load(): LoadedConfig;
}

function withLock<T>(lock: string, work: () => T): T {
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
    return work();
  } finally {
    rmSync(lock, { force: true });
  }
}

export function openConfigFile(path: string, defaults: ConfigStore["defaults"] = {}): ConfigFile {
  let parsed = { text: undefined as string | undefined, loaded: readConfig(undefined, defaults) };

  // Checked first, because throwing for the usual case of no file would cost more than the rest of a guard check.
  const readText = (): string | undefined =>
    lstatSync(path, { throwIfNoEntry: false }) ? readFileSync(path, "utf8") : undefined;

  function load(): LoadedConfig {
    try {
      const text = readText();
      if (text !== parsed.text) parsed = { text, loaded: readConfig(text, defaults) };
      return parsed.loaded;
    } catch (error) {
      return damagedConfig(`it cannot be read (${(error as NodeJS.ErrnoException).code})`);
    }
  }

  function save(text: string, expected: string | undefined): void {
    mkdirSync(dirname(path), { recursive: true });
    withLock(`${path}.lock`, () => {
      if (readText() !== expected) throw new Error("the config changed while you were choosing; try again");
      replaceFile(path, text);
    });
  }

  return { path, defaults, readText, load, save };
}
