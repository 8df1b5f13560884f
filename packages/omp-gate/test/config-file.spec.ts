import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openConfigFile } from "../src/gate/config-file.ts";

const GUIDE = '{"mode":"guide","fallback":"jev"}';

function aFile(name = "jev-gate.json") {
  const folder = mkdtempSync(join(tmpdir(), "gate-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return { folder, file: openConfigFile(join(folder, name)) };
}

test("saves a private file and nothing else, and loading leaves its bytes alone", () => {
  const { folder, file } = aFile("new/jev-gate.json");
  expect(file.load().config.mode).toBe("off");
  file.save(GUIDE, undefined);
  expect([file.load().config.fallback, file.readText(), statSync(file.path).mode & 0o777]).toEqual([
    "block",
    GUIDE,
    0o600,
  ]);
  expect(readdirSync(join(folder, "new"))).toEqual(["jev-gate.json"]);
});

test("refuses a stale writer and a second writer, but not for a dead one's lock", () => {
  const { file } = aFile();
  writeFileSync(file.path, GUIDE);
  expect(() => file.save("{}", undefined)).toThrow("changed");
  writeFileSync(`${file.path}.lock`, "");
  expect(() => file.save("{}", GUIDE)).toThrow("another process");
  utimesSync(`${file.path}.lock`, 0, 0);
  file.save("{}", GUIDE);
  expect(file.readText()).toBe("{}");
});

test("keeps a link", () => {
  const { folder, file } = aFile();
  writeFileSync(join(folder, "real.json"), "{oops");
  symlinkSync(join(folder, "real.json"), file.path);
  file.save(GUIDE, "{oops");
  expect([lstatSync(file.path).isSymbolicLink(), file.readText()]).toEqual([true, GUIDE]);
});

test.each([
  ["EISDIR", (path) => mkdirSync(path)],
  ["ENOENT", (path) => symlinkSync("moved.json", path)],
])("a file that cannot be read (%s) closes the gate", (code, spoil) => {
  const { file } = aFile();
  spoil(file.path);
  expect(file.load()).toMatchObject({ config: { mode: "enforce" }, problem: expect.stringContaining(code) });
});
