// `changeset`, followed by what a new version needs: Claude Code reads it from plugin.json, and the bundles embed it.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

const PLUGIN = "packages/cockpit-plugin";

function run(...args: string[]): void {
  const { status } = spawnSync("pnpm", args, { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

run("exec", "changeset", ...process.argv.slice(2));
if (process.argv[2] === "version") {
  const { version } = JSON.parse(readFileSync(`${PLUGIN}/package.json`, "utf8")) as { version: string };
  const manifest = `${PLUGIN}/.claude-plugin/plugin.json`;
  writeFileSync(
    manifest,
    readFileSync(manifest, "utf8").replace(/"version": "[^"]*"/, `"version": "${version}"`),
  );
  run("compile");
}
