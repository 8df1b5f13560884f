// All of the router that is loaded while it is off. It imports none of router-core.
import { dirname, join } from "node:path";
import type { Context, Events, Omp, SubagentEvent } from "../host/omp.ts";
import { isSubagent, mainAgentOf, tell } from "../host/person.ts";
import { inspectSurroundings } from "../host/trusted-environment.ts";
import type { Cockpit } from "./cockpit.ts";
import { completeCommand } from "./completions.ts";
import type { Handlers } from "./handlers.ts";
import { isPlainlyOff, type Place, storedRows } from "./place.ts";

const FORWARDED = [
  "input",
  "before_agent_start",
  "turn_start",
  "tool_call",
  "tool_result",
  "tool_execution_end",
  "agent_end",
  "session_before_switch",
  "session_before_branch",
  "session_before_tree",
  "session_branch",
  "session_tree",
  "session_shutdown",
] as const satisfies readonly (keyof Events)[];

/** A main agent, and its router once that is needed. */
interface Main {
  readonly ctx: Context;
  cockpit?: Promise<Cockpit>;
}

// OMP runs the factory again for each subagent, in this same module. An editor may hold several main agents.
const mains = new Map<Omp, Main>();
let folder: string | undefined;

export function registerRouter(omp: Omp): void {
  folder ??= dirname(inspectSurroundings(omp.pi.getAgentDir()).configPath);
  const place: Place = {
    optionsPath: join(folder, "cockpit.json"),
    choicesPath: join(folder, "cockpit-choices.json"),
    isOnByDefault: false,
  };
  let handlers: Handlers | undefined;

  function load(ctx: Context): Promise<Cockpit> {
    const main = mains.get(omp) ?? { ctx };
    mains.set(omp, main);
    main.cockpit ??= import("./cockpit.ts").then(({ openCockpit }) => {
      const cockpit = openCockpit(omp, ctx, place);
      handlers = cockpit.handlers;
      return cockpit;
    });
    return main.cockpit;
  }

  async function onSession({ reason }: { reason?: string }, ctx: Context): Promise<void> {
    if (isSubagent(ctx)) {
      handlers = (await mainAgentOf(ctx, [...mains.values()])?.cockpit)?.follow(omp, ctx);
      return;
    }
    const main = mains.get(omp) ?? { ctx };
    mains.set(omp, main);
    if (main.cockpit) (await main.cockpit).begin(ctx, reason);
    else if (!isPlainlyOff(place) || storedRows(ctx).length > 0) await load(ctx);
  }

  omp.on("session_start", onSession);
  omp.on("session_switch", onSession);
  omp.on("session_shutdown", () => void mains.delete(omp));
  for (const name of FORWARDED) omp.on(name, (event, ctx) => handlers?.[name]?.(event as never, ctx));
  omp.events.on("task:subagent:lifecycle", (event) => handlers?.subagent(event as SubagentEvent));
  omp.events.on("evenhand:router-feature", () => {
    place.isOnByDefault = true;
  });

  omp.registerCommand("cockpit", {
    description: "The router: what it noticed and said, and its settings",
    getArgumentCompletions: completeCommand,
    async handler(words, ctx) {
      // OMP runs a command in a subagent's prompt as if the person had typed it.
      if (isSubagent(ctx)) return tell(ctx, "Cockpit: a subagent's /cockpit was ignored.", "warning");
      await (await load(ctx)).runCommand(words, ctx);
    },
  });
}
