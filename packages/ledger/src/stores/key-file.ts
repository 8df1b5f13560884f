import { linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { createDigestKey, isDigestKey } from "../records/digest.ts";
import { LedgerError } from "../records/ledger-error.ts";

/** The key in a file, or undefined if there is no file. Throws a `LedgerError` if it holds anything else. */
export function readDigestKey(path: string): string | undefined {
  try {
    const key = readFileSync(path, "utf8").trim();
    if (isDigestKey(key)) return key;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
  throw new LedgerError("The file does not hold a digest key, which is 64 hex digits in UTF-8.");
}

/**
 * The key in a file, made on first use with mode 0600. Processes that start at once all get the same key. A damaged
 * file is never replaced: that throws a `LedgerError`.
 */
export function openDigestKey(path: string): string {
  const found = readDigestKey(path);
  if (found) return found;
  const [key, draft] = [createDigestKey(), `${path}.${crypto.randomUUID()}`];
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, `${key}\n`, { mode: 0o600, flag: "wx", flush: true });
    // A link appears whole and, unlike a rename, never replaces the key of a process that was quicker.
    linkSync(draft, path);
    return key;
  } catch (error) {
    const winner = readDigestKey(path);
    if (winner) return winner;
    throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}
