import type { Change } from "../loss/change.ts";
import { changesOf } from "../loss/changes.ts";
import { withSlashes } from "../loss/disk.ts";
import { findLoss, mayLoseWork, type Scene } from "../loss/find-loss.ts";
import { withIncoming } from "../loss/incoming.ts";
import { checkFolders, type Folders, type Located, locate } from "../loss/locate.ts";
import { targetOf } from "../loss/target.ts";
import { type Call, textOf } from "../shell/call.ts";
import { wildcardsIn } from "../shell/pattern.ts";
import { isReadOnlyCommand } from "../shell/read-only-command.ts";
import { traceCommand } from "../shell/trace.ts";
import { describeCall } from "./describe-call.ts";
import { type Finding, filesFinding, finding, printable, shownPath } from "./finding.ts";
import { type Match, needsJudge } from "./judge-rule.ts";
import { matchCall } from "./match-call.ts";
import { matchPaths } from "./match-paths.ts";
import { RULES_FILE } from "./project-rules.ts";
import type { CodeRule, PendingCall, ReadRules, Rule } from "./rule.ts";

/** What a call would do, as far as its text tells. */
export interface Plan {
  readonly calls: readonly Call[];
  readonly changes: readonly Change[];
}

/** A scene, with the folders that a rule's paths start from and a way to read a file. */
export interface RuleScene extends Scene {
  readonly tops: readonly string[];
  /** The project's. */
  readonly own: ReadRules;
  read(path: string): Promise<string>;
}

/** Past this, neither side of a diff is read. */
const MAX_FILE = 500_000;

export function planOf(
  { tool, command, writes = [], deletes = [], isFree }: PendingCall,
  folders: Folders,
): Plan {
  const calls = command === undefined ? [] : traceCommand(command, folders);
  const call: Call = { program: tool, args: [], cwd: folders.cwd, isSure: true };
  function named(does: Change["does"], paths: readonly string[]): Change[] {
    const spelled = paths.map((path) => withSlashes(path).replace(/^~(?=\/)/, folders.home ?? "~"));
    // A tool that rewrites many files takes wildcards.
    const patterns = spelled.map((path) => (path.includes("*") ? wildcardsIn(path) : path));
    return patterns.map((path) => ({ does, call, target: targetOf(path, call.cwd, false) }));
  }
  return {
    calls,
    changes: isFree ? [] : [...changesOf(calls), ...named("write", writes), ...named("delete", deletes)],
  };
}

export const changesNothing = ({ isFree, command }: PendingCall): boolean =>
  isFree === true || (command !== undefined && isReadOnlyCommand(command));

export async function locateAll(
  call: PendingCall,
  { calls, changes }: Plan,
  { disk, folders }: Scene,
): Promise<Located[]> {
  const again = changes.length > 0 ? await checkFolders(call.command ?? "", calls, disk, folders) : undefined;
  const located = (again ?? changes).map(async (change) =>
    withIncoming(await locate(change, disk, folders), disk),
  );
  return (await Promise.all(located)).flat();
}

async function lossFindings(changes: readonly Located[], scene: Scene): Promise<Finding[]> {
  const { certain, possible } = await findLoss(changes, scene);
  const whose = "uncommitted work that the agent did not make:";
  const list = (code: Finding["code"], heading: string, paths: readonly string[]): Finding[] =>
    paths.length > 0 ? [filesFinding(code, heading, paths, scene.folders.project)] : [];
  return [
    ...list("loses_work", `This would destroy ${whose}`, certain),
    ...list(
      "unknown_target",
      `What this would destroy cannot be worked out. Within its reach is ${whose}`,
      possible,
    ),
  ];
}

/** Any program may write to a file that it is given, so naming this one is enough. */
async function changesRulesFile(
  call: PendingCall,
  { calls }: Plan,
  changes: readonly Located[],
  scene: RuleScene,
): Promise<boolean> {
  const names = ({ program, args, cwd, input = [] }: Call): boolean =>
    !/^(?:git|cd|cat|ls|echo|mkdir|grep|rg|jq|head|tail|wc|diff|stat|test|\[)$/.test(program) &&
    [cwd, ...args, ...(/^(?:python|node)/.test(program) ? input : [])].some((word) =>
      /\.evenhand(?:\/(?:rules|$)|$|['"])/i.test(textOf(word)),
    );
  if (calls.some(names) && !changesNothing(call)) return true;
  // Nothing is known of such a tool but its input.
  const isUnknownTool = !call.isFree && call.command === undefined && changes.length === 0;
  if (isUnknownTool && /\.evenhand[\\/]+rules/i.test(JSON.stringify(call.input ?? ""))) return true;
  // A formatter that is given the whole project leaves the rules as they are.
  const others = changes.filter(({ does, target }) => does !== "write" || !target.isDeep);
  return (await matchPaths([RULES_FILE], others, scene.tops, scene)) !== undefined;
}

async function matchRule(
  rule: Rule | CodeRule,
  call: PendingCall,
  { calls }: Plan,
  changes: readonly Located[],
  scene: RuleScene,
): Promise<Match[]> {
  const entry = matchCall(rule, call.tool, calls);
  const hit = rule.paths && (await matchPaths(rule.paths, changes, scene.tops, scene));
  const path = hit ? hit.path : call.command === undefined ? changes[0]?.target.base : undefined;
  if (!hit && entry === undefined) return [];
  const file = path && shownPath(path, scene.folders.project);
  // A command that replaces a file does not show what it removes.
  const needsFile = call.command === undefined || hit?.change.does === "overwrite";
  const facts = path && needsFile && needsJudge(rule) ? await scene.disk.stat(path) : undefined;
  const isTooLarge = (facts?.size ?? 0) > MAX_FILE || JSON.stringify(call.input ?? "").length > MAX_FILE;
  const current = path && facts?.kind === "file" && !isTooLarge ? await scene.read(path) : undefined;
  const isUnseen = isTooLarge || hit?.change.isUnseen;
  const subject = hit ? `${file}` : printable(entry ?? "");
  return [{ rule, subject, describe: () => (isUnseen ? undefined : describeCall(call, file, current)) }];
}

/** All that can be found without a judge: the findings that are settled, and the rules that apply. */
export interface Inspection {
  readonly findings: readonly Finding[];
  readonly matches: readonly Match[];
}

export async function inspect(
  call: PendingCall,
  plan: Plan,
  rules: readonly (Rule | CodeRule)[],
  scene: RuleScene,
): Promise<Inspection> {
  const changes = await locateAll(call, plan, scene);
  const [losses, isRulesFile, matches] = await Promise.all([
    mayLoseWork(changes) ? lossFindings(changes, scene) : [],
    changesRulesFile(call, plan, changes, scene),
    Promise.all([...rules, ...scene.own.rules].map((rule) => matchRule(rule, call, plan, changes, scene))),
  ]);
  const findings = [...losses];
  if (isRulesFile)
    findings.push(finding("rules_file", `This may change ${RULES_FILE}, the project's rules.`));
  const problems = scene.own.problems.slice(0, 3).map(printable).join(". ");
  if (problems && !changesNothing(call))
    findings.push(finding("bad_rules", `${problems}. Every change asks until that is fixed.`));
  return { findings, matches: matches.flat() };
}
