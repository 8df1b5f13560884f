import type { Disk } from "../loss/disk.ts";
import type { Scene } from "../loss/find-loss.ts";
import type { Workspace } from "../loss/workspace.ts";
import { parseJsonc } from "../model/jsonc.ts";
import { parentOf, resolvePath } from "../shell/pattern.ts";
import { type ReadRules, readRules } from "./rule.ts";

export const RULES_FILE = ".evenhand/rules.json";
const MAX_BYTES = 256 * 1024;

/** The project's folder and those above it, up to the top of its repository. A rule's paths may start from any. */
export async function topsOf(project: string, disk: Disk): Promise<string[]> {
  const root = (await disk.rootOf(project)) ?? project;
  const tops = [project];
  while (tops.at(-1) !== root) tops.push(parentOf(tops.at(-1) as string));
  return tops;
}

async function readFile(path: string, workspace: Workspace, disk: Disk): Promise<ReadRules> {
  const failure = (problem: string): ReadRules => ({ rules: [], problems: [problem] });
  try {
    const facts = await disk.stat(path);
    if (!facts) return { rules: [], problems: [] };
    if (facts.kind !== "file" || facts.size > MAX_BYTES)
      return failure("it must be a file of at most 256 kB");
    const value = parseJsonc(await workspace.read(path));
    if (Array.isArray(value)) return readRules(value);
    // Any other key, such as `mode` or `baseUrl`, is not the project's to set, and is never read.
    const { rules } = (value ?? {}) as { rules?: unknown };
    return rules === undefined ? failure('it must hold { "rules": [...] }') : readRules(rules);
  } catch (error) {
    // The parser's own message may quote the file, which could be a link to a private one.
    const place = /line \d+/.exec(String(error))?.[0];
    return failure(
      error instanceof SyntaxError
        ? `it is not JSON in UTF-8${place ? ` (${place})` : ""}`
        : "it cannot be read",
    );
  }
}

/** Never rejects. */
export async function readProjectRules(
  tops: readonly string[],
  workspace: Workspace,
  disk: Disk,
): Promise<ReadRules> {
  const files = await Promise.all(tops.map((top) => readFile(resolvePath(top, RULES_FILE), workspace, disk)));
  return {
    rules: files.flatMap(({ rules }) => rules),
    problems: files.flatMap(({ problems }) => problems.map((problem) => `${RULES_FILE}: ${problem}`)),
  };
}

/** A script can change the file unseen. So a rule that went while a call of the agent's ran stays in force. */
export async function keepDropped(
  now: ReadRules,
  earlier: ReadRules,
  tops: readonly string[],
  { disk, authorship }: Pick<Scene, "disk" | "authorship">,
): Promise<ReadRules> {
  const current = new Set(now.rules.map((rule) => JSON.stringify(rule)));
  const dropped = earlier.rules.filter((rule) => !current.has(JSON.stringify(rule)));
  for (const top of dropped.length > 0 ? tops : []) {
    const file = resolvePath(top, RULES_FILE);
    // A deletion dates the folder that it was in.
    const facts = (await disk.stat(file)) ?? (await disk.stat(parentOf(file))) ?? (await disk.stat(top));
    if (facts && authorship.wasBusyAt(facts.mtimeMs)) return { ...now, rules: [...now.rules, ...dropped] };
  }
  return now;
}
