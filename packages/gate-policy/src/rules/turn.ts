// What is read once a turn.
import { isClaimed } from "../loss/authorship.ts";
import { survey } from "../loss/claims.ts";
import { openDisk, READ_CONFIG, withSlashes } from "../loss/disk.ts";
import type { GuardPorts, Scene } from "../loss/scene.ts";
import type { Workspace } from "../loss/workspace.ts";
import { parseJsonc } from "../model/jsonc.ts";
import { isWithin, resolvePath, withAncestors } from "../shell/pattern.ts";
import { type ReadRules, type Rule, readRules } from "./rule.ts";

export interface Turn extends Scene {
  /** The project's folder and those above it, up to the top of its repository. A rule's paths may start from any. */
  readonly tops: readonly string[];
  /** The project's rules. */
  readonly own: ReadRules;
  readonly hasDisk: boolean;
  /** Resolves once the person's work in the project has been noted. */
  readonly surveyed: Promise<void>;
}

export const RULES_FILE = ".evenhand/rules.json";
const MAX_BYTES = 256 * 1024;

const nothing = (): Promise<never> => Promise.reject(new Error("ENOENT"));
const NO_DISK: Workspace = {
  folders: async () => ({ project: "/" }),
  cwd: async () => "/",
  ...{ run: nothing, stat: nothing, list: nothing, read: nothing },
};

async function readRulesFile(path: string, { workspace, disk }: Scene): Promise<ReadRules> {
  const failure = (problem: string): ReadRules => ({ rules: [], problems: [problem] });
  try {
    const facts = await disk.stat(path);
    if (!facts) return readRules();
    if (facts.kind !== "file" || facts.size > MAX_BYTES)
      return failure("it must be a file of at most 256 kB");
    const value = parseJsonc(await workspace.read(path));
    // Any other key, such as `mode` or `baseUrl`, is not the project's to set, and is never read.
    const rules = Array.isArray(value) ? value : Object(value).rules;
    return rules === undefined ? failure('it must hold { "rules": [...] }') : readRules(rules);
  } catch (error) {
    if (!(error instanceof SyntaxError)) return failure("it cannot be read");
    // The parser's own message may quote the file, which could be a link to a private one.
    const place = /line \d+/.exec(error.message);
    return failure(`it is not JSON in UTF-8${place ? ` (${place})` : ""}`);
  }
}

/** A script can change a file unseen. So a rule that went while a call of the agent's ran stays in force. */
async function readProjectRules(
  tops: readonly string[],
  earlier: readonly Rule[],
  scene: Scene,
): Promise<ReadRules> {
  const { disk, authorship } = scene;
  const paths = tops.map((top) => resolvePath(top, RULES_FILE));
  const files = await Promise.all(paths.map((path) => readRulesFile(path, scene)));
  const rules = files.flatMap(({ rules }) => rules);
  const current = rules.map((rule) => JSON.stringify(rule));
  const dropped = earlier.filter((rule) => !current.includes(JSON.stringify(rule)));
  for (const path of dropped.length > 0 ? paths : []) {
    // A deletion dates the folder that it was in.
    const facts = (await Promise.all(withAncestors(path).slice(0, 3).map(disk.stat))).find(Boolean);
    if (facts && isClaimed(authorship(), "", facts.mtimeMs)) rules.push(...dropped.splice(0));
  }
  return {
    rules,
    problems: files.flatMap(({ problems }) => problems.map((text) => `${RULES_FILE}: ${text}`)),
  };
}

async function readTurn(ports: GuardPorts, earlier?: ReadRules): Promise<Turn> {
  const { workspace = NO_DISK } = ports;
  const disk = openDisk(workspace);
  const real = (path: string): Promise<string> => disk.realFolder(resolvePath("/", withSlashes(path)));
  const { project: given, home, temp = "/tmp" } = await workspace.folders();
  const project = await real(given);
  const scene = {
    ...ports,
    workspace,
    disk,
    project,
    cwd: project,
    home: home && (await real(home)),
    temp: await real(temp),
  };
  const root = await disk.rootOf(project);
  const tops = withAncestors(project).filter((folder) => isWithin(root ?? project, folder));
  const [own, settings] = await Promise.all([
    readProjectRules(tops, earlier?.rules ?? [], scene),
    disk.git(root ?? project, READ_CONFIG).catch(() => []),
  ]);
  const gitConfig = settings.map((row) => row.replace("\n", "="));
  return { ...scene, tops, own, gitConfig, hasDisk: workspace !== NO_DISK, surveyed: survey(root, scene) };
}

/**
 * Call at each prompt, after the note of it. `earlier` is the last turn's `own`, unless the person has allowed a change
 * to the rules. Undefined if the workspace cannot be read.
 */
export const openTurn = (ports: GuardPorts, earlier?: ReadRules): Promise<Turn | undefined> =>
  readTurn(ports, earlier).catch(() => undefined);
