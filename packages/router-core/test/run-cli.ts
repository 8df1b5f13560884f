import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const CLI = fileURLToPath(new URL("../bundle/evenhand.js", import.meta.url));

/** Runs the committed bundle with nothing of the caller's environment. */
export async function runCli(args, { input = "", env = {} } = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { env });
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { stdout, stderr, code };
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "evenhand-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function scratchFile(content) {
  const path = join(scratchFolder(), "rows.jsonl");
  writeFileSync(path, content);
  return path;
}

export const jsonLines = (rows) => `${rows.map((row) => JSON.stringify(row)).join("\n")}\n`;
