import { fileURLToPath } from "node:url";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import { entriesIn } from "../scripts/entries.ts";

const NEUTRAL = entriesIn(fileURLToPath(new URL("..", import.meta.url)))
  .map(({ specifier }) => specifier)
  .filter((specifier) => !/\/(?:node|testing|batch)$/.test(specifier));

/** Bundles an entry as a runtime with no Node would, and lists what it could not take in. */
async function bundleWithoutNode(entry) {
  const { metafile, outputFiles } = await build({
    stdin: {
      contents: `export * from "${entry}";`,
      resolveDir: fileURLToPath(new URL(`../packages/${entry.split("/")[1]}`, import.meta.url)),
    },
    bundle: true,
    write: false,
    metafile: true,
    platform: "neutral",
    format: "iife",
    globalName: "entry",
    external: ["node:*", "undici", "execa"],
    logLevel: "silent",
  });
  const imports = Object.values(metafile.inputs).flatMap((input) => input.imports);
  const outside = imports.filter(({ external, path }) => external && /^(node:|undici|execa)/.test(path));
  return { code: outputFiles[0].text, outside: outside.map(({ path }) => path) };
}

describe.each(NEUTRAL)("%s", (entry) => {
  test("pulls in no node:*, undici or execa", async () => {
    expect((await bundleWithoutNode(entry)).outside).toEqual([]);
  });

  test("loads with no process, fetch or timers", async () => {
    const { code } = await bundleWithoutNode(entry);
    const names = runInNewContext(`${code}; Object.keys(entry)`, { TextEncoder, TextDecoder, URL });
    expect(names.length).toBeGreaterThan(0);
  });
});

test("the check does see a Node import", async () => {
  expect((await bundleWithoutNode("@evenhand/ledger/node")).outside).not.toEqual([]);
});
