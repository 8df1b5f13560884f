import { hash } from "../hash.ts";
import type { HostProfile, ToolUse } from "../hosts/host-profile.ts";
import { isCodePath, isSourcePath, resolvePath, withinProject } from "./changed-paths.ts";
import { type Check, checkOf } from "./check.ts";
import { commandsOf } from "./commands.ts";
import type { FailureText } from "./failure-text.ts";
import { isRewrite, type ShellEdit, shellEdits } from "./shell-edits.ts";
import { isLookUp, isStash, type Ran, ranOf, roleOf } from "./shell-roles.ts";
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

type Doings = Partial<Omit<Activity, "agent">>;

/** Tools that no profile lists, and with which an agent may try its work. */
const TRIES_THE_WORK =
  /browser|playwright|puppeteer|chrome|preview|simulator|test|build|run|exec|eval|diagnos/i;
/** Temporary folders, devices, and the hidden folders of a home, where hosts keep plans and notes. */
const SCRATCH =
  /^\/(?:private\/)?(?:tmp|var|dev)\/|\/Temp\/|^(?:\w:)?\/(?:root|(?:home|Users)\/[^/]+)\/\.(?!.*worktrees)|:\/\//;
/** The person or a guard said no, which is not the agent failing to edit. */
const DECLINED =
  /doesn't want to|permission|denied|rejected|interrupted|hook|\bgate\b|plan mode|sibling tool/i;

const unlessEmpty = <Item>(items: readonly Item[]): readonly Item[] | undefined =>
  items.length > 0 ? items : undefined;

function codeOutside(projectRoot: string, paths: readonly string[]): readonly number[] | undefined {
  const isOutside = (path: string): boolean => withinProject(projectRoot, [path]).length === 0;
  return unlessEmpty(
    paths.filter((path) => isOutside(path) && isCodePath(path) && !SCRATCH.test(path)).map(hash),
  );
}

function editDoings(result: ToolResult, use: ToolUse, projectRoot: string): Doings {
  const paths = pathsOf(result, use);
  const changed = withinProject(projectRoot, paths);
  if (hasFailed(result))
    return DECLINED.test(textOf(result.output).slice(0, 200)) ? {} : { refused: changed[0] };
  if (changed.length === 0)
    return {
      hasChangedElsewhere: true,
      codeElsewhere: paths.length > 0 ? codeOutside(projectRoot, paths) : [0],
    };
  const isWhole = "content" in result.input && !/^-(?!-- )/m.test(result.diff ?? "");
  const testChanges = unlessEmpty(changed.flatMap((path) => testChangesOfEdit(result, path)));
  return { changed, written: isWhole ? changed : undefined, testChanges };
}

function shellDoings(result: ToolResult, line: string, projectRoot: string): Doings {
  const commands = commandsOf(line);
  const roles = commands.map(roleOf);
  if (isLookUp(commands, roles)) return { isLookUp: true };
  const output = textOf(result.output);
  const isError = hasFailed(result);
  const ran = ranOf(commands, roles, output);
  const isBackground =
    result.input.run_in_background === true ||
    result.input.async === true ||
    /[^&]&$/.test(line.trimEnd().slice(-2));
  const checked = roles.includes("run") && !isBackground ? checkOf(commands, roles, output, isError) : null;
  const doings = {
    check: checked?.check ?? null,
    text: checked?.text,
    ran,
    isStashing: commands.some(isStash) || undefined,
  };
  // In `sed -i … && npm test` the error is the check's, and the edit was made.
  if (isError && !checked && commands.filter(({ program }) => program !== "cd").length === 1) return doings;
  if (isError && DECLINED.test(output.slice(0, 60))) return {};

  if (
    !roles.includes("chore") &&
    !commands.some(({ program, writes }) => writes.length > 0 || program === "tee")
  )
    return doings;
  const edits = shellEdits(commands, resolvePath(projectRoot, "."));
  const isUnnamed = commands.some(isRewrite) && !edits.some(({ how }) => how === "edited");
  if (edits.length === 0 && !isUnnamed) return doings;
  const absolute = (...hows: ShellEdit["how"][]): string[] =>
    edits.filter(({ how }) => hows.includes(how)).map(({ path }) => path);
  const inside = (...hows: ShellEdit["how"][]): string[] => withinProject(projectRoot, absolute(...hows));
  const changed = inside("edited", "written", "removed", "moved");
  const lastEdit = edits.findLast(({ how, path }) => how !== "removed" && isSourcePath(path));
  const [script, ...others] = inside("edited");
  const testChanges = [
    ...(script && others.length === 0 ? testChangesOfScript(line, commands, script) : []),
    ...inside("removed")
      .filter(isTestFileOrFolder)
      .map((path) => ({ how: "deleted" as const, path })),
    ...inside("restored").map((path) => ({ how: "added" as const, path })),
  ];
  return {
    ...doings,
    changed,
    written: unlessEmpty(inside("written")),
    removed: unlessEmpty(inside("removed", "moved")),
    hasChangedElsewhere: (changed.length === 0 && commands.some(isRewrite)) || undefined,
    codeElsewhere: isUnnamed ? [0] : codeOutside(projectRoot, absolute("edited", "written")),
    endsOnEdit: (roles.includes("run") && lastEdit && lastEdit.at > roles.lastIndexOf("run")) || undefined,
    testChanges: unlessEmpty(testChanges),
  };
}

/** What a tool call means for the router. Pure. */
export function activityOf(result: ToolResult, { host, projectRoot }: Surroundings): Activity {
  const idle = { agent: result.agent ?? null, isLookUp: false, changed: [], check: null };
  const use = useOf(result, host.tools);
  if (use?.does === "edit") return { ...idle, ...editDoings(result, use, projectRoot) };
  if (use?.does === "shell")
    return { ...idle, ...shellDoings(result, commandLineOf(result, use), projectRoot) };
  if (use?.does === "read") return { ...idle, isLookUp: true };
  if (use?.does === "delegate") return { ...idle, isDelegation: true, ran: "other" };
  return !use && TRIES_THE_WORK.test(result.tool) ? { ...idle, ran: "other" } : idle;
}
