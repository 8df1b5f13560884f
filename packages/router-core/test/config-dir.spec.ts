import { expect, test } from "vitest";
import { checkConfigDir } from "../src/readers/nobodywho/config-dir.ts";

const REAL = {
  "/": "/",
  "/home": "/home",
  "/home/me": "/home/me",
  "/home/me/app": "/home/me/app",
  "/link": "/home/me/app",
};
const places = { home: "/home/me", projectRoot: "/home/me/app", realPath: async (path) => REAL[path] };

test.each([
  ["~/jev/", "/home/me/jev"],
  ["/home/me/app-config", "/home/me/app-config"],
  ["/etc//./jev", "/etc/jev"],
])("accepts %s", async (given, path) => {
  expect(await checkConfigDir(given, places)).toEqual({ path });
});

test.each([
  ["jev", "starts with /"],
  ["/a\nb", "one line"],
  ["/a\0b", "one line"],
  [`/${"a".repeat(1025)}`, "longer than"],
  ["/etc/../jev", ".. segment"],
  ["/etc/*", "glob"],
  ["/", "below the root"],
  ["/home/me/app", "inside the project"],
  ["/link/.jev", "inside the project"],
  ["~/", "contains the project"],
])("refuses %j", async (given, reason) => {
  expect(await checkConfigDir(given, places)).toEqual({ refusal: expect.stringContaining(reason) });
});

test("needs a home for ~, and a project that resolves", async () => {
  expect((await checkConfigDir("~/jev", { ...places, home: undefined })).refusal).toContain("HOME");
  expect((await checkConfigDir("/etc/jev", { ...places, projectRoot: "/gone" })).refusal).toContain(
    "project",
  );
});
