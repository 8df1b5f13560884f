import { hash } from "../hash.ts";
import type { HostProfile, ToolUse } from "../hosts/host-profile.ts";
import { isCodePath, isSourcePath, resolvePath, withinProject } from "./changed-paths.ts";
import { type Check, checkOf } from "./check.ts";
import { commandsOf, isLookUp, isStash, type Ran, ranOf } from "./commands.ts";
import type { FailureText } from "./failure-text.ts";
import { type FileEdit, isRewrite, shellEdits } from "./shell-edits.ts";
import {
  isTestFileOrFolder,
  type TestChange,
  testChangesOfEdit,
  testChangesOfScript,
} from "./test-changes.ts";
import { commandLineOf, hasFailed, pathsOf, type ToolResult, textOf, useOf } from "./tool-result.ts";

export type { ToolResult };

/** What a tool call did. All but `text` is stored in the history, so the rest holds no command and no output. */
export interface Activity {
  /** Null for the main agent. */
  readonly agent: string | null;
  /** Whether it only read or searched. */
  readonly isLookUp: boolean;
  /** The files that it changed, relative to the project. */
  readonly changed: readonly string[];
  readonly check: Check | null;
  /** Those of the changed files that it wrote whole, and so may have made. */
  readonly written?: readonly string[] | undefined;
  /** Those that it removed. */
  readonly removed?: readonly string[] | undefined;
  /** Whether it changed a file outside the project, as in another worktree, or one that it did not name. */
  readonly hasChangedElsewhere?: boolean | undefined;
  /** Hashes of the paths of such files, where they are code and no scratch. 0 stands for files that it did not name. */
  readonly codeElsewhere?: readonly number[] | undefined;
  /** Whether its last change came after its last check. */
  readonly endsOnEdit?: boolean | undefined;
  /** The file of an edit that the tool refused. */
  readonly refused?: string | undefined;
  readonly testChanges?: readonly TestChange[] | undefined;
  /** What it ran, whether or not the output gives a verdict. */
  readonly ran?: Ran | undefined;
  /** Whether it handed work to a subagent. */
  readonly isDelegation?: boolean | undefined;
  /** Whether it put the changes aside with `git stash`, or brought them back. */
  readonly isStashing?: boolean | undefined;
  /** The words of a failing check. They are never stored. */
  readonly text?: FailureText | undefined;
}

interface Surroundings {
  readonly host: Pick<HostProfile, "tools">;
  readonly projectRoot: string;
}

/** An activity while it is being filled in. */
type Draft = { -readonly [Field in keyof Activity]: Activity[Field] };

/** Tools that no profile lists, and with which an agent may try its work. */
const TRIES_THE_WORK =
  /browser|playwright|puppeteer|chrome|preview|simulator|test|build|run|exec|eval|diagnos/i;
/** Temporary folders, devices, and the hidden folders of a home, where hosts keep plans and notes. */
const SCRATCH =
  /^\/(?:private\/)?(?:tmp|var|dev)\/|\/Temp\/|^(?:\w:)?\/(?:root|(?:home|Users)\/[^/]+)\/\.(?!.*worktrees)|:\/\//;
/** The person or a guard said no, which is not the agent failing. A word in a path or a name says nothing. */
const DECLINED =
  /doesn't want to|plan mode|sibling tool|(?<![\w/\\.])(?:permissions?|denied|rejected|interrupted|hooks?|gate)(?![\w/\\(]|\.\w)/i;

const appended = <Item>(list: readonly Item[] | undefined, item: Item): readonly Item[] =>
  list?.includes(item) ? list : [...(list ?? []), item];

/** Notes one change of a file. Gives its path in the project, if it lies there. */
function noteChange(
  activity: Draft,
  how: FileEdit["how"],
  absolute: string,
  root: string,
): string | undefined {
  const path = withinProject(root, absolute);
  if (how === "restored") return path;
  const isGone = how === "removed" || how === "moved";
  if (path) {
    activity.changed = appended(activity.changed, path);
    if (how === "written") activity.written = appended(activity.written, path);
    if (isGone) activity.removed = appended(activity.removed, path);
  } else if (!isGone && isCodePath(absolute) && !SCRATCH.test(absolute))
    activity.codeElsewhere = appended(activity.codeElsewhere, hash(absolute));
  return path;
}

function noteEdit(activity: Draft, result: ToolResult, use: ToolUse, projectRoot: string): void {
  const root = resolvePath(projectRoot);
  const paths = pathsOf(result, use).map((path) => resolvePath(root, path));
  if (hasFailed(result)) {
    if (!DECLINED.test(textOf(result.output).slice(0, 200)))
      activity.refused = withinProject(root, paths[0] ?? "");
    return;
  }
  const isWhole = "content" in result.input && !/^-(?!-- )/m.test(result.diff ?? "");
  for (const path of paths) noteChange(activity, isWhole ? "written" : "edited", path, root);
  if (paths.length === 0) activity.codeElsewhere = [0];
  if (activity.changed.length === 0) activity.hasChangedElsewhere = true;
  const testChanges: TestChange[] = [];
  for (const path of activity.changed) testChanges.push(...testChangesOfEdit(result, path));
  if (testChanges.length > 0) activity.testChanges = testChanges;
}

function noteShell(activity: Draft, result: ToolResult, line: string, projectRoot: string): void {
  const commands = commandsOf(line);
  activity.isLookUp = isLookUp(commands);
  if (activity.isLookUp) return;
  const { input } = result;
  const output = textOf(result.output);
  const isError = hasFailed(result);
  const isBackground =
    input.run_in_background === true || input.async === true || /(?<!&)&$/.test(line.trimEnd().slice(-2));
  const checked = isBackground ? null : checkOf(commands, output, isError);
  const { tests = [], diagnostics } = checked?.check.failure ?? {};
  const isDeclined = isError && tests.length === 0 && !diagnostics && DECLINED.test(output.slice(0, 60));
  // With a status, it did run, and it was the system that said no.
  if (isDeclined && !output.startsWith("Exit code")) return;
  activity.check = checked?.check ?? null;
  activity.text = checked?.text;
  activity.ran = ranOf(commands, output);
  activity.isStashing = commands.some(isStash) || undefined;
  // In `sed -i … && npm test` the error is the check's, and the edit was made.
  if (isDeclined || (isError && !checked && commands.filter(({ program }) => program !== "cd").length === 1))
    return;

  const root = resolvePath(projectRoot);
  const edits = shellEdits(commands, root);
  const lastRun = commands.findLastIndex(({ role }) => role === "run");
  const edited = new Set<string>();
  const testChanges: TestChange[] = [];
  for (const { how, path: absolute, at } of edits) {
    const path = noteChange(activity, how, absolute, root);
    if (lastRun >= 0 && at > lastRun && how !== "removed" && isSourcePath(absolute))
      activity.endsOnEdit = true;
    if (!path) continue;
    if (how === "edited") edited.add(path);
    if (how === "restored") testChanges.push({ how: "added", path });
    if (how === "removed" && isTestFileOrFolder(path)) testChanges.push({ how: "deleted", path });
  }
  // What a script did to tests can be told only if it changed one file.
  if (edited.size === 1)
    for (const path of edited) testChanges.unshift(...testChangesOfScript(line, commands, path));
  if (testChanges.length > 0) activity.testChanges = testChanges;
  if (!commands.some(isRewrite)) return;
  if (activity.changed.length === 0) activity.hasChangedElsewhere = true;
  if (!edits.some(({ how }) => how === "edited")) activity.codeElsewhere = [0];
}

/** What a tool call means for the router. Pure. */
export function activityOf(result: ToolResult, { host, projectRoot }: Surroundings): Activity {
  const use = useOf(result, host.tools);
  const activity: Draft = {
    agent: result.agent ?? null,
    isLookUp: use?.does === "read",
    changed: [],
    check: null,
  };
  if (use?.does === "edit") noteEdit(activity, result, use, projectRoot);
  if (use?.does === "shell") noteShell(activity, result, commandLineOf(result, use), projectRoot);
  if (use?.does === "delegate") activity.isDelegation = true;
  if (use ? activity.isDelegation : TRIES_THE_WORK.test(result.tool)) activity.ran = "other";
  return activity;
}
