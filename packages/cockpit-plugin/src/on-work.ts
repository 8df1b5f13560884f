import { digest } from "@evenhand/ledger";
import { isHighEffort, type Refusal } from "@evenhand/router-core";
import type { ModelStep, SpawnEvent, SpawnResult, ToolEvent, ToolResult, TurnEnd } from "./claude-code.ts";
import { type Cockpit, profileOf, report } from "./cockpit.ts";

const REFUSALS: Readonly<Record<Refusal, string>> = {
  "no-ground": 'no ground for a consultation holds. Go on without it; the person can say "ask Opus".',
  "opus-is-main": "Opus is already the main model. Decide this yourself.",
  "one-at-a-time": "another consultation is still running. Wait for its answer.",
  "task-limit": "this task has had its three consultations.",
  "not-a-person": "only the person can do that.",
};

const LIMIT_NOTICE = "This task has had its three consultations. Describe a new task, or run /cockpit waive.";

export async function onToolResult(cockpit: Cockpit, event: ToolEvent, result: ToolResult): Promise<void> {
  if (result.deny) return;
  if (event.todos && !event.agentId && !result.isError)
    cockpit.hasOpenTodos = event.todos.some(({ status }) => status !== "completed");
  if (cockpit.session.state.mode === "off") return;
  const profile = await profileOf(cockpit);
  if (event.command !== undefined) {
    const check = digest(event.command.replace(/\s+/g, " "));
    report(cockpit, {
      type: "check-finished",
      check,
      hasFailed: result.isError === true,
      profile,
      isEffortHigh: cockpit.isEffortHigh,
    });
  }
  const path = (event.file_path ?? event.notebook_path)?.replaceAll("\\", "/");
  if (!path || result.isError) return;
  const root = `${await cockpit.host.projectRoot()}/`.replaceAll("\\", "/");
  // Plans and scratch files lie outside the project, and are no part of the change.
  if (path.startsWith(root))
    report(cockpit, { type: "file-changed", path: path.slice(root.length), profile });
}

export function onModelStep(cockpit: Cockpit, { agentId, effort }: ModelStep): void {
  if (agentId) return;
  cockpit.isEffortHigh = isHighEffort(effort);
  report(cockpit, { type: "effort-observed", isHigh: cockpit.isEffortHigh });
}

type Spawn = (event: SpawnEvent) => Promise<SpawnResult>;

async function spawnArchitect(cockpit: Cockpit, event: SpawnEvent, spawn: Spawn): Promise<SpawnResult> {
  const id = event.tool_use_id;
  const [verdict] = report(cockpit, { type: "architect-requested", id, profile: await profileOf(cockpit) });
  if (verdict?.type === "refuse" && verdict.reason === "task-limit") cockpit.host.log(LIMIT_NOTICE);
  if (verdict?.type === "refuse")
    return { deny: `Cockpit did not admit the architect: ${REFUSALS[verdict.reason]}` };
  let result: SpawnResult | undefined;
  try {
    // The caller may name a cheaper model, whose answer must not count as the review.
    result = await spawn({ ...event, model: "opus" });
    return result;
  } finally {
    if (result?.agentId) cockpit.architects.set(result.agentId, id);
    else report(cockpit, { type: "architect-finished", id, hasAnswered: false });
  }
}

export async function onSpawn(cockpit: Cockpit, event: SpawnEvent, spawn: Spawn): Promise<SpawnResult> {
  // A project can name an agent of its own after ours.
  const isArchitect =
    event.subagentType === "cockpit:architect" && /^cockpit(?:@|$)/.test(event.provider?.plugin ?? "");
  const result = await (isArchitect ? spawnArchitect(cockpit, event, spawn) : spawn(event));
  if (result.model) report(cockpit, { type: "subagent-started", model: result.model, isArchitect });
  return result;
}

export function onSubagentEnd(cockpit: Cockpit, { agentId = "", reason, answer }: TurnEnd): void {
  const id = cockpit.architects.get(agentId);
  cockpit.architects.delete(agentId);
  if (!id) return;
  const hasAnswered = reason === "answer" && answer.trim() !== "";
  if (hasAnswered && cockpit.notice?.route === "opus") cockpit.notice = undefined;
  report(cockpit, { type: "architect-finished", id, hasAnswered });
}
