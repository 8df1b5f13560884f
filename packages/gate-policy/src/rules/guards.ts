import { createAuthorship, type SavedAuthorship } from "../loss/authorship.ts";
import { type Disk, openDisk, withSlashes } from "../loss/disk.ts";
import type { Folders } from "../loss/locate.ts";
import type { Workspace } from "../loss/workspace.ts";
import { isLiteral, resolvePath } from "../shell/pattern.ts";
import { type Finding, finding, printable } from "./finding.ts";
import { changesNothing, inspect, locateAll, planOf, type RuleScene } from "./inspect.ts";
import { type Judging, judgeRule, needsJudge } from "./judge-rule.ts";
import { matchCall } from "./match-call.ts";
import { readProjectRules, topsOf } from "./project-rules.ts";
import type { CodeRule, PendingCall, ReadRules, Rule } from "./rule.ts";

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
  test(text: string, options: { readonly rules: Rules; readonly hasJudge: boolean }): Promise<string>;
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
  /** The calls that change the project's rules with the person's leave, or make a commit. */
  const renewing = new Set<string>();

  async function readTurn(): Promise<Turn> {
    const disk = openDisk(workspace);
    const real = (path: string): Promise<string> => disk.realFolder(resolvePath("/", withSlashes(path)));
    const { project, home, temp = "/tmp" } = await workspace.folders();
    const folders = {
      project: await real(project),
      home: home && (await real(home)),
      temp: await real(temp),
    };
    const tops = await topsOf(folders.project, disk);
    known = await readProjectRules(tops, workspace, disk);
    return { disk, folders, tops, own: known };
  }

  function beginTurn(): Promise<Turn> {
    authorship.forgetSurveys();
    const started = readTurn();
    turn = started;
    started
      .then(
        ({ disk, folders }) => authorship.survey(folders.project, disk),
        () => (turn = undefined),
      )
      .catch(() => {});
    return started;
  }

  async function sceneFor(call: PendingCall): Promise<RuleScene & Turn> {
    const [current, start] = await Promise.all([turn ?? beginTurn(), workspace.cwd()]);
    const cwd = resolvePath(resolvePath("/", withSlashes(start)), withSlashes(call.cwd ?? "."));
    const folders = { ...current.folders, cwd: await current.disk.realFolder(cwd) };
    return { ...current, folders, authorship, read: (path) => workspace.read(path) };
  }

  async function look(call: PendingCall, rules: Rules): ReturnType<typeof inspect> {
    try {
      const scene = await sceneFor(call);
      const { problems } = scene.own;
      // What the turn remembers of the disk may be out of date, and a loss cannot be undone.
      const isPlainEdit = call.command === undefined && !call.deletes?.length;
      const found = await inspect(
        call,
        [...rules, ...scene.own.rules],
        isPlainEdit ? scene : { ...scene, disk: openDisk(workspace) },
      );
      if (problems.length > 0 && !changesNothing(call))
        found.findings.push(
          finding(
            "bad_rules",
            `Every change asks until this is fixed. ${problems.slice(0, 3).map(printable).join(". ")}.`,
          ),
        );
      return found;
    } catch {
      return { findings: [finding("cannot_look", CANNOT_LOOK)], matches: [] };
    }
  }

  return {
    beginTurn: () => void beginTurn(),
    projectRules: async () =>
      (await (turn ?? beginTurn()).catch(() => undefined))?.own ?? { rules: [], problems: [] },
    mayHold(call, rules) {
      if (workspace !== NO_DISK && (!known || !changesNothing(call))) return true;
      const { calls, changes } = planOf(call, { project: "/", cwd: "/", home: undefined, temp: "/tmp" });
      return [...rules, ...(known?.rules ?? [])].some(
        (rule) =>
          matchCall(rule, call.tool, calls) !== undefined || (rule.paths !== undefined && changes.length > 0),
      );
    },
    async check(call, { rules, ...judging }) {
      const { findings, matches } = await look(call, rules);
      if (findings.some(({ code }) => code === "rules_file" || code === "bad_rules")) renewing.add(call.id);
      const judged = await Promise.all(matches.map((match) => judgeRule(match, call, judging)));
      return [...findings, ...judged.filter((each) => each !== undefined)];
    },
    async started(call) {
      if (workspace === NO_DISK || changesNothing(call)) return;
      try {
        const scene = await sceneFor(call);
        const plan = planOf(call, scene.folders);
        const entered = plan.calls
          .map(({ cwd }) => cwd)
          .filter((cwd) => cwd !== scene.folders.cwd && isLiteral(cwd));
        for (const folder of new Set([scene.folders.project, scene.folders.cwd, ...entered])) {
          const real = await scene.disk.realFolder(folder);
          if (folder === scene.folders.project || (await scene.disk.rootOf(real)))
            await authorship.survey(real, scene.disk);
        }
        if (plan.changes.some(({ does }) => does === "commit")) renewing.add(call.id);
        await authorship.begin(call.id, await locateAll(call, plan, scene), !call.writes?.length, scene.disk);
      } catch {
        // Nothing is claimed, so what the call makes counts as the person's.
      }
    },
    finished(id) {
      authorship.end(id);
      if (renewing.delete(id)) beginTurn();
    },
    endTurn() {
      authorship.end();
      return authorship.save();
    },
    async test(text, { rules, hasJudge }) {
      const { disk, folders } = await beginTurn();
      const given = text.trim();
      const bare = given.replace(/^(["'`])(.*)\1$/s, "$2");
      const isWord = !/[\s;&|<>]/.test(bare);
      const isThere = await disk.stat(resolvePath(folders.project, bare)).catch(() => undefined);
      const readings: [string, Partial<PendingCall>][] = [];
      if (!isThere || (isWord && !/[./]/.test(bare))) readings.push(["As a command", { command: bare }]);
      if (isThere || isWord) readings.push(["As a change to that path", { writes: [bare] }]);
      const replies = readings.map(async ([heading, more]) => {
        const call = { id: "test", tool: more.command ? "bash" : "edit", input: {}, ...more };
        const { findings, matches } = await look(call, rules);
        const judged = matches.filter(({ rule }) => hasJudge && needsJudge(rule));
        const settled = await Promise.all(
          matches.filter((match) => !judged.includes(match)).map((match) => judgeRule(match, call, {})),
        );
        const reasons = [...findings, ...settled].map((each) => each?.text);
        const verdict =
          reasons.length > 0
            ? "you would be asked."
            : judged.length > 0
              ? "the judge would be asked."
              : "it would pass.";
        const waiting = judged.map(
          ({ rule, subject }) =>
            `The rule "${printable(rule.name)}" covers ${subject}, and passes it only on a clear answer.`,
        );
        return {
          isSilent: reasons.length + judged.length === 0,
          text: [`${heading}: ${verdict}`, ...reasons, ...waiting].join("\n"),
        };
      });
      const all = await Promise.all(replies);
      const shown = all.some(({ isSilent }) => !isSilent)
        ? all.filter(({ isSilent }) => !isSilent)
        : all.slice(/[./]/.test(bare) ? -1 : 0).slice(0, 1);
      return shown.map(({ text }) => text).join("\n");
    },
  };
}
