import { changesOf, changesTo } from "../loss/changes.ts";
import { claimChanges, surveyAfter } from "../loss/claims.ts";
import { openDisk, withSlashes } from "../loss/disk.ts";
import { mayLoseWork } from "../loss/fate.ts";
import { findLoss } from "../loss/find-loss.ts";
import { locate } from "../loss/locate.ts";
import type { Change } from "../loss/target.ts";
import { type Call, isAmong, readOptions, textOf } from "../shell/call.ts";
import { isAbsolute, isLiteral, resolvePath, wildcardsIn } from "../shell/pattern.ts";
import { isReadOnlyCommand } from "../shell/read-only-command.ts";
import { type Start, traceCommand } from "../shell/trace.ts";
import { describeCall } from "./describe-call.ts";
import { type Finding, finding, lossFindings, printable, shownPath } from "./finding.ts";
import { type Match, needsJudge } from "./judge-rule.ts";
import { matchCall } from "./match-call.ts";
import { matchPaths } from "./match-paths.ts";
import type { CodeRule, PendingCall, Rule } from "./rule.ts";
import { RULES_FILE, type Turn } from "./turn.ts";

export type Rules = readonly (Rule | CodeRule)[];

/** What a call would run, and do to files. */
interface Steps {
  readonly calls: readonly Call[];
  readonly changes: readonly Change[];
}

/** The steps by real paths, and the turn as this call sees it. */
type Plan = Steps & Turn;

/** All that can be found without a judge: the findings that are settled, and the rules that apply. */
export interface Inspection {
  readonly findings: readonly Finding[];
  readonly matches: readonly Match[];
  /** Only if nothing holds the call, so that what was read is still fresh when it starts. */
  readonly plan?: Plan | undefined;
}

/** Past this, neither side of a diff is read. */
const MAX_FILE = 500_000;

const changesNothing = ({ isFree, command }: PendingCall): boolean =>
  isFree || (command !== undefined && isReadOnlyCommand(command));

function stepsOf({ tool, command, writes = [], deletes = [], isFree }: PendingCall, start: Start): Steps {
  const calls = traceCommand(command ?? "", start);
  const edit = { program: tool, args: [], cwd: start.cwd };
  const named = (does: Change["does"], paths: readonly string[]): Change[] =>
    paths.flatMap((given) => {
      const path = withSlashes(given).replace(/^~(?=\/)/, start.home ?? "~");
      // A tool that rewrites many files takes wildcards, or a folder.
      if (path.includes("*")) return changesTo(edit, does, [wildcardsIn(path)]);
      return changesTo(edit, does, [path], { isDeep: does === "write" });
    });
  return {
    calls,
    changes: isFree ? [] : [...changesOf(calls), ...named("write", writes), ...named("delete", deletes)],
  };
}

async function planOf(call: PendingCall, turn: Turn): Promise<Plan> {
  // Each question to a host takes time, and an edit by absolute path needs no folder.
  const needsFolder = !call.writes?.length || !call.writes.concat(call.deletes ?? []).every(isAbsolute);
  const folders = [needsFolder ? await turn.workspace.cwd() : turn.project, call.cwd ?? "."];
  const start = {
    ...turn,
    cwd: await turn.disk.realFolder(folders.map(withSlashes).reduce(resolvePath, "/")),
  };
  let { calls, changes } = stepsOf(call, start);
  // A repository may have been made since the turn began, and a loss cannot be undone.
  const isRisky = changes.some((change) => mayLoseWork(change) && change.does !== "overwrite");
  const scene = { ...start, disk: openDisk(turn.workspace, isRisky ? undefined : turn.disk) };
  // After a `cd` that fails, the rest of a command runs where it was.
  const missing: string[] = [];
  for (const { program, args, cwd } of changes.length > 0 ? calls : []) {
    const folder = isAmong(program, "cd pushd") && resolvePath(cwd, textOf(readOptions(args).operands[0]));
    if (folder && isLiteral(folder) && (await scene.disk.stat(folder))?.kind !== "dir") missing.push(folder);
  }
  if (missing.length > 0) ({ changes } = stepsOf(call, { ...start, missing }));
  return {
    ...scene,
    calls,
    changes: (await Promise.all(changes.map((change) => locate(change, scene)))).flat(),
  };
}

/** Any program may write to a file that it is given, so naming this one is enough. */
async function changesRulesFile(call: PendingCall, plan: Plan): Promise<unknown> {
  const names = ({ program, args, cwd, input = [] }: Call): boolean =>
    !isAmong(program, "git cd cat ls echo mkdir grep rg jq head tail wc diff stat test [") &&
    [cwd, ...args, ...(/^(?:python|node)/.test(program) ? input : [])].some((word) =>
      /\.evenhand(?:\/(?:rules|$)|$|['"])/i.test(textOf(word)),
    );
  if (plan.calls.some(names) && !changesNothing(call)) return true;
  // Nothing is known of such a tool but its input.
  const isUnknownTool = !call.isFree && call.command === undefined && plan.changes.length === 0;
  if (isUnknownTool) return /\.evenhand[\\/]+rules/i.test(JSON.stringify(call.input));
  // A formatter that is given the whole project leaves the rules as they are.
  const others = plan.changes.filter(({ does, isDeep }) => does !== "write" || !isDeep);
  return matchPaths([RULES_FILE], others, plan);
}

async function matchRule(rule: Rule | CodeRule, call: PendingCall, plan: Plan): Promise<Match[]> {
  const entry = matchCall(rule, call.tool, plan.calls);
  const hit = rule.paths && (await matchPaths(rule.paths, plan.changes, plan));
  if (!hit && entry === undefined) return [];
  const isEdit = call.command === undefined;
  const path = hit?.path ?? (isEdit ? plan.changes[0]?.base : undefined);
  const file = path && shownPath(path, plan.project);
  // A command that replaces a file does not show what it removes.
  const facts =
    path && needsJudge(rule) && (isEdit || hit?.does === "overwrite")
      ? await plan.disk.stat(path)
      : undefined;
  const isUnseen =
    hit?.isUnseen || Math.max(facts?.size ?? 0, JSON.stringify(call.input ?? "").length) > MAX_FILE;
  const current = path && facts?.kind === "file" && !isUnseen ? await plan.workspace.read(path) : undefined;
  const subject = (hit && file) || printable(entry ?? "");
  return [{ rule, subject, describe: isUnseen ? undefined : () => describeCall(call, file, current) }];
}

/** False if none of the rules can hold the call. It reads nothing. */
export function mayMatch(call: PendingCall, rules: Rules): boolean {
  if (rules.length === 0) return false;
  const { calls, changes } = stepsOf(call, { cwd: "/" });
  return rules.some((rule) => matchCall(rule, call.tool, calls) || (rule.paths && changes.length > 0));
}

function cannotLook(): Inspection {
  const text =
    "The files that this would change could not be checked, because git or the disk gave an error.";
  return { findings: [finding("cannot_look", text)], matches: [] };
}

/** Looks at a call, with the project's rules beside the given ones. Never rejects. */
export async function inspect(call: PendingCall, rules: Rules, turn: Turn | undefined): Promise<Inspection> {
  if (!turn) return cannotLook();
  const { own, project, hasDisk } = turn;
  const all = [...rules, ...own.rules];
  if ((!hasDisk || changesNothing(call)) && !mayMatch(call, all)) return { findings: [], matches: [] };
  try {
    const plan = await planOf(call, turn);
    const [loss, isRulesFile, ...matched] = await Promise.all([
      findLoss(plan.changes, plan),
      changesRulesFile(call, plan),
      ...all.map((rule) => matchRule(rule, call, plan)),
    ]);
    const findings = lossFindings(loss, project);
    if (isRulesFile)
      findings.push(finding("rules_file", `This may change ${RULES_FILE}, the project's rules.`));
    const problems = own.problems.slice(0, 3).map(printable).join(". ");
    if (problems && !changesNothing(call))
      findings.push(finding("bad_rules", `${problems}. Every change asks until that is fixed.`));
    const matches = matched.flat();
    return { findings, matches, plan: findings.length + matches.length === 0 ? plan : undefined };
  } catch {
    return cannotLook();
  }
}

/**
 * Call just before a call runs, and note its end after it: what changes in between is the agent's. Resolves to whether
 * it commits, after which the turn should be opened anew. Never rejects.
 */
export async function claim(
  call: PendingCall,
  turn: Turn | undefined,
  inspection?: Inspection,
): Promise<boolean> {
  if (!turn?.hasDisk || changesNothing(call)) return false;
  try {
    const plan = inspection?.plan ?? (await planOf(call, turn));
    await turn.surveyed;
    for (const folder of new Set([plan, ...plan.calls].map(({ cwd }) => cwd).filter(isLiteral)))
      await surveyAfter(0, await plan.disk.realFolder(folder), plan);
    await claimChanges(call.id, plan.changes, !call.writes?.length, plan);
    return plan.changes.some(({ does }) => does === "commit");
  } catch {
    // Nothing is claimed, so what the call makes counts as the person's.
    return false;
  }
}
