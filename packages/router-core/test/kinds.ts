import { expect, test } from "vitest";
import { assess } from "../src/advice/assess.ts";

/** One input a line, with `⏎` for a line break within it. */
export const inputs = ([text]) =>
  text
    .trim()
    .split("\n")
    .map((line) => line.trim().replaceAll("⏎", "\n"));

export const raisesNothing = (prompts) =>
  test.each(prompts)("%j raises nothing", (prompt) => {
    expect(assess(prompt).ruling).toMatchObject({ route: "direct", grounds: [], matches: [] });
  });

export const raises = (ground, prompts) =>
  test.each(prompts)(`%j raises ${ground}`, (prompt) => {
    expect(assess(prompt).ruling.grounds).toEqual([ground]);
  });
