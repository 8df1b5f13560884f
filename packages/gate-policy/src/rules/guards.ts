import { createAuthorship, type SavedAuthorship } from "../loss/authorship.ts";
import { type Disk, openDisk, withSlashes } from "../loss/disk.ts";
import { mayLoseWork } from "../loss/find-loss.ts";
import type { Folders } from "../loss/locate.ts";
import type { Workspace } from "../loss/workspace.ts";
import { isAbsolute, isLiteral, resolvePath } from "../shell/pattern.ts";
import { type Finding, finding } from "./finding.ts";
import {
  changesNothing,
  type Inspection,
  inspect,
  locateAll,
  type Plan,
  planOf,
  type RuleScene,
} from "./inspect.ts";
import { type Judging, judgeRule } from "./judge-rule.ts";
import { matchCall } from "./match-call.ts";
import { keepDropped, readProjectRules, topsOf } from "./project-rules.ts";
import { type CodeRule, type PendingCall, type ReadRules, type Rule, readRules } from "./rule.ts";
import { type TryOutOptions, tryOut } from "./try-out.ts";

type Rules = readonly (Rule | CodeRule)[];

export interface GuardsOptions {
  /** Without one no loss is seen, and a rule's paths match only as they are spelled. */
  readonly workspace?: Workspace | undefined;
  /** The rows that `endTurn` gave in this conversation. */
  readonly saved?: readonly unknown[] | undefined;
  readonly now?: (() => number) | undefined;
}

/** The checks on a call itself, for one conversation and its subagents. Nothing here rejects. */
export interface Guards {
  /** Call at each prompt. It reads the tree and the project's rules in the background. */
  beginTurn(): void;
  /** False if `check` would find nothing. It reads nothing. */
  mayHold(call: PendingCall, rules: Rules): boolean;
  /** The reasons to ask the person. The disk has been read by the time a judge is asked. */
  check(call: PendingCall, options: Judging & { readonly rules: Rules }): Promise<readonly Finding[]>;
  /** Call just before a call runs, and `finished` after it: what changes in between is the agent's. */
  started(call: PendingCall): Promise<void>;
  finished(id: string): void;
  /** A row to store for a resume, if there is news. */
  endTurn(): SavedAuthorship | undefined;
  /** What would happen to a command, or to a change of a path. It runs and sends nothing. */
  test(text: string, options: TryOutOptions & { readonly rules: Rules }): Promise<string>;
  projectRules(): Promise<ReadRules>;
}

interface Turn {
  readonly disk: Disk;
  readonly folders: Omit<Folders, "cwd">;
  readonly tops: readonly string[];
  readonly own: ReadRules;
}

const nothing = (): Promise<never> => Promise.reject(new Error("ENOENT"));
const NO_DISK: Workspace = {
  folders: async () => ({ project: "/" }),
  cwd: async () => "/",
  ...{ run: nothing, stat: nothing, list: nothing, read: nothing },
};
const CANNOT_LOOK =
  "The files that this would change could not be checked, because git or the disk gave an error.";

export function createGuards({
  workspace = NO_DISK,
  saved = [],
  now = Date.now,
}: GuardsOptions = {}): Guards {
  const authorship = createAuthorship(saved, now);
  let turn: Promise<Turn> | undefined;
  let known: ReadRules | undefined;
  /** The last call that passed at once: what was read for it is still fresh when it starts. */
  let passed: { id: string; scene: RuleScene; plan: Plan } | undefined;
  /** The calls after which the turn is read anew, and whether the person was asked about the rules' file. */
  const renewing = new Map<string, boolean>();

  async function readTurn(mayDropRules: boolean): Promise<Turn> {
    const disk = openDisk(workspace);
    const real = (path: string): Promise<string> => disk.realFolder(resolvePath("/", withSlashes(path)));
    const { project, home, temp = "/tmp" } = await workspace.folders();
    const folders = {
      project: await real(project),
      home: home && (await real(home)),
      temp: await real(temp),
    };
    const tops = await topsOf(folders.project, disk);
    const read = await readProjectRules(tops, workspace, disk);
    known = known && !mayDropRules ? await keepDropped(read, known, tops, { disk, authorship }) : read;
    authorship.survey(folders.project, disk).catch(() => {});
    return { disk, folders, tops, own: known };
  }

  function beginTurn(mayDropRules = false): Promise<Turn> {
    authorship.forgetSurveys();
    turn = readTurn(mayDropRules);
    turn.catch(() => {
      turn = undefined;
    });
    return turn;
  }

  async function prepare(call: PendingCall): Promise<{ scene: RuleScene; plan: Plan }> {
    const current = await (turn ?? beginTurn());
    // Each question to a host takes time, and an edit by absolute path needs no folder.
    const start =
      call.writes?.length && [...call.writes, ...(call.deletes ?? [])].every(isAbsolute)
        ? current.folders.project
        : await workspace.cwd();
    const cwd = resolvePath(resolvePath("/", withSlashes(start)), withSlashes(call.cwd ?? "."));
    const folders = { ...current.folders, cwd: await current.disk.realFolder(cwd) };
    const plan = planOf(call, folders);
    // A repository may have been made since the turn began, and a loss cannot be undone.
    const isRisky = mayLoseWork(plan.changes.filter(({ does }) => does !== "overwrite"));
    const disk = openDisk(workspace, isRisky ? undefined : current.disk);
    return { plan, scene: { ...current, disk, folders, authorship, read: (path) => workspace.read(path) } };
  }

  async function look(call: PendingCall, rules: Rules): Promise<Inspection> {
    try {
      const { scene, plan } = await prepare(call);
      const found = await inspect(call, plan, rules, scene);
      if (found.findings.length + found.matches.length === 0) passed = { id: call.id, scene, plan };
      return found;
    } catch {
      return { findings: [finding("cannot_look", CANNOT_LOOK)], matches: [] };
    }
  }

  function mayHold(call: PendingCall, rules: Rules): boolean {
    if (workspace !== NO_DISK && (!known || !changesNothing(call))) return true;
    const all = [...rules, ...(known?.rules ?? [])];
    if (all.length === 0) return false;
    const { calls, changes } = planOf(call, { project: "/", cwd: "/", home: undefined, temp: "/tmp" });
    return all.some(
      (rule) => matchCall(rule, call.tool, calls) !== undefined || (rule.paths && changes.length > 0),
    );
  }

  return {
    beginTurn: () => void beginTurn(),
    projectRules: async () => (await (turn ?? beginTurn()).catch(() => undefined))?.own ?? readRules(),
    mayHold,
    async check(call, { rules, ...judging }) {
      await turn?.catch(() => {});
      if (!mayHold(call, rules)) return [];
      const { findings, matches } = await look(call, rules);
      if (findings.some(({ code }) => code === "rules_file")) renewing.set(call.id, true);
      const judged = await Promise.all(matches.map((match) => judgeRule(match, call, judging)));
      return [...findings, ...judged.filter((each) => each !== undefined)];
    },
    async started(call) {
      if (workspace === NO_DISK || changesNothing(call)) return;
      try {
        const { scene, plan } = passed?.id === call.id ? passed : await prepare(call);
        const { disk, folders } = scene;
        passed = undefined;
        await authorship.survey(folders.project, disk);
        for (const folder of new Set([folders.cwd, ...plan.calls.map(({ cwd }) => cwd).filter(isLiteral)])) {
          const real = await disk.realFolder(folder);
          if (await disk.rootOf(real)) await authorship.survey(real, disk);
        }
        // What has been committed is no longer the person's to lose.
        if (!renewing.has(call.id) && plan.changes.some(({ does }) => does === "commit"))
          renewing.set(call.id, false);
        await authorship.begin(call.id, await locateAll(call, plan, scene), !call.writes?.length, disk);
      } catch {
        // Nothing is claimed, so what the call makes counts as the person's.
      }
    },
    finished(id) {
      const hasRun = authorship.end(id);
      if (hasRun && renewing.has(id)) beginTurn(renewing.get(id));
      renewing.delete(id);
    },
    endTurn() {
      authorship.end();
      return authorship.save();
    },
    async test(text, { rules, ...options }) {
      const current = await beginTurn().catch(() => undefined);
      const exists = async (path: string): Promise<unknown> =>
        current?.disk.stat(resolvePath(current.folders.project, path)).catch(() => undefined);
      return tryOut(text, options, exists, (call) => look(call, rules));
    },
  };
}
