import type { Situation } from "@evenhand/router-core";
import type { PromptEvent } from "./claude-code.ts";
import { type Cockpit, carryOut, profileOf, report } from "./cockpit.ts";
import { isPerson } from "./origin.ts";

/** A host may lack either source, and then throws. */
async function isPlanOpen({ host, hasOpenTodos }: Cockpit): Promise<boolean> {
  const absent = (): undefined => undefined;
  const [mode, list] = await Promise.all([
    host.permissionMode().catch(absent),
    host.listTasks().catch(absent),
  ]);
  return (
    hasOpenTodos ||
    mode?.value === "plan" ||
    (list?.result?.tasks ?? []).some(({ status }) => status !== "completed")
  );
}

async function situationOf(cockpit: Cockpit, event: PromptEvent): Promise<Situation> {
  if (!isPerson(event.origin) || event.isMeta) return { origin: "machine" };
  cockpit.notice = undefined;
  if (event.command) return { origin: "command" };
  const [profile, isOpen] = await Promise.all([profileOf(cockpit), isPlanOpen(cockpit)]);
  return { origin: "person", profile, isPlanOpen: isOpen, isEffortHigh: "later" };
}

/** The prompt as it should go on. Whatever fails, that is the prompt as it came. */
export async function onPrompt(cockpit: Cockpit, event: PromptEvent): Promise<PromptEvent> {
  if (cockpit.session.state.mode === "off") return event;
  try {
    const lines = carryOut(
      cockpit,
      await cockpit.session.route(event.text, await situationOf(cockpit, event)),
    );
    cockpit.host.redrawLedger();
    return lines.length > 0 ? { ...event, context: [...(event.context ?? []), ...lines] } : event;
  } catch {
    report(cockpit, { type: "routing-failed", at: Date.now() });
    return event;
  }
}
