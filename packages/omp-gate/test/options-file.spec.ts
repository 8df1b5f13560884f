import { lstatSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readRouterSettings } from "@evenhand/router-core";
import { afterEach, beforeEach, expect, test } from "vitest";
import { readOptions, saveStartMode } from "../src/router/options-file.ts";
import { isPlainlyOff } from "../src/router/place.ts";

let folder;
let path;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "evenhand-"));
  path = join(folder, "cockpit.json");
});
afterEach(() => rmSync(folder, { recursive: true }));

function read(content) {
  writeFileSync(path, content);
  return readOptions(path);
}

test.each([
  '{"startMode":"builtin"}',
  '\uFEFF{\r\n\t"startMode": "builtin"\r\n}\r\n',
  '// mine\n{ /* on */ "startMode": "builtin", }',
  '{"start_mode":"builtin","jevApiKey":null,"$schema":"x"}',
])("%j turns the router on, and can be changed", (text) => {
  const settingsOf = ({ options, problems }) => readRouterSettings(options, { problems });
  expect(settingsOf(read(text))).toMatchObject({ startMode: "builtin", problems: [] });
  expect(isPlainlyOff({ optionsPath: path })).toBe(false);
  saveStartMode(path, "off");
  expect(settingsOf(readOptions(path))).toMatchObject({ startMode: "off", problems: [] });
});

test.each([
  ['{\n"startMode": "builtin"\n"jevApiKey": "secret-1"}', "line 3 is not valid JSON"],
  ["{“jevApiKey”: “secret-1”}", "straight double quotes"],
  [Buffer.from('\uFEFF{"jevApiKey":"secret-1"}', "utf16le"), "UTF-8"],
  ['{"jevApiKey": "secret-1", "jevBaseUrl": "http://loc', "line 1"],
  ['["secret-1"]', "not a JSON object"],
])(
  "a damaged file (%#) gives nothing, says why without quoting it, and is not overwritten",
  (content, cause) => {
    const { options, problems } = read(content);
    expect([options, problems]).toEqual([{}, [expect.stringContaining(cause)]]);
    expect(problems[0]).not.toContain("secret-1");
    expect(() => saveStartMode(path, "builtin")).toThrow();
    expect(readFileSync(path)).toEqual(Buffer.from(content));
  },
);

test("saving makes a missing file private, and keeps a link and the other options", () => {
  saveStartMode(path, "builtin");
  expect([readOptions(path).options, lstatSync(path).mode & 0o777]).toEqual([
    { startMode: "builtin" },
    0o600,
  ]);
  const link = join(folder, "link.json");
  writeFileSync(path, '{\n  // local\n  "jevProvider": "ollama"\n}\n');
  symlinkSync(path, link);
  saveStartMode(link, "host");
  expect([lstatSync(link).isSymbolicLink(), readOptions(path).options]).toEqual([
    true,
    { startMode: "host", jevProvider: "ollama" },
  ]);
  expect(readFileSync(path, "utf8")).toContain('// local\n  "jevProvider"');
});

test.each(["", '// { "startMode": "off" }', "\uFEFF/* none yet */\r\n"])(
  "%j sets nothing, and can be changed",
  (text) => {
    expect(read(text)).toEqual({ options: {}, problems: [] });
    saveStartMode(path, "builtin");
    expect(readOptions(path)).toEqual({ options: { startMode: "builtin" }, problems: [] });
    expect(readFileSync(path, "utf8")).toContain(text.trim());
  },
);
