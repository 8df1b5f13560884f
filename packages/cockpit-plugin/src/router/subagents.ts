import type { SpawnEvent, SpawnResult, TurnEnd } from "../host/api.ts";
import type { Cockpit } from "./cockpit.ts";

type Spawn = (event: SpawnEvent) => Promise<SpawnResult>;

async function spawnArchitect(
  { router, architects }: Cockpit,
  event: SpawnEvent,
  spawn: Spawn,
): Promise<SpawnResult> {
  const id = event.tool_use_id;
  const deny = await router.requestArchitect(id);
  if (deny) return { deny };
  let result: SpawnResult | undefined;
  try {
    const prompt = [event.prompt, router.briefing()].filter(Boolean).join("\n\n");
    // The caller may name a cheaper model, whose answer must not count as the review.
    result = await spawn({ ...event, prompt, model: "opus" });
    return result;
  } finally {
    if (result?.agentId) architects.set(result.agentId, id);
    else router.finishArchitect(id);
  }
}

export async function onSpawn(cockpit: Cockpit, event: SpawnEvent, spawn: Spawn): Promise<SpawnResult> {
  // A project can name an agent of its own after ours.
  const isArchitect =
    event.subagentType === "cockpit:architect" && /^cockpit(?:@|$)/.test(event.provider?.plugin ?? "");
  const result = await (isArchitect ? spawnArchitect(cockpit, event, spawn) : spawn(event));
  if (result.model) cockpit.router.onSubagentStarted({ model: result.model, isArchitect });
  return result;
}

export function onSubagentEnd(
  { router, architects }: Cockpit,
  { agentId = "", reason, answer }: TurnEnd,
): void {
  const id = architects.get(agentId);
  architects.delete(agentId);
  if (id) router.finishArchitect(id, reason === "answer" ? answer : undefined);
}
