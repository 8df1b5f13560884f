// All of the router that is loaded while it is off. It imports none of router-core, and hears of no prompt or call.
import { dirname, join } from "node:path";
import type { Context, Omp } from "../host/omp.ts";
import { isSubagent, mainAgentOf, tell } from "../host/person.ts";
import { inspectSurroundings } from "../host/trusted-environment.ts";
import type { Cockpit } from "./cockpit.ts";
import { isPlainlyOff, type Place, storedRows } from "./place.ts";

// OMP runs the factory again for each subagent, in this same module. An editor may hold several main agents.
const mains = new Map<Omp, { readonly ctx: Context; cockpit(): Promise<Cockpit> | undefined }>();
let folder: string | undefined;

export function registerRouter(omp: Omp): void {
  folder ??= dirname(inspectSurroundings(omp.pi.getAgentDir()).configPath);
  const place: Place = {
    optionsPath: join(folder, "cockpit.json"),
    choicesPath: join(folder, "cockpit-choices.json"),
    isOnByDefault: false,
  };
  let cockpit: Promise<Cockpit> | undefined;

  function load(ctx: Context): Promise<Cockpit> {
    cockpit ??= import("./cockpit.ts").then(({ openCockpit }) => openCockpit(omp, ctx, place));
    return cockpit;
  }

  async function onMainSession(ctx: Context, reason?: string): Promise<void> {
    mains.set(omp, { ctx, cockpit: () => cockpit });
    if (cockpit) (await cockpit).begin(ctx, reason);
    else if (!isPlainlyOff(place) || storedRows(ctx).length > 0) await load(ctx);
  }

  omp.on("session_start", async (_, ctx) => {
    if (isSubagent(ctx)) (await mainAgentOf(ctx, [...mains.values()])?.cockpit())?.follow(omp, ctx);
    else await onMainSession(ctx);
  });
  omp.on("session_switch", ({ reason }, ctx) => (isSubagent(ctx) ? undefined : onMainSession(ctx, reason)));
  omp.on("session_shutdown", () => void mains.delete(omp));
  omp.events.on("evenhand:router-feature", () => {
    place.isOnByDefault = true;
  });

  omp.registerCommand("cockpit", {
    description: "The router: what it noticed and said, and its settings",
    getArgumentCompletions: async (prefix) => (await import("./cockpit.ts")).completeCommand(prefix),
    async handler(words, ctx) {
      // OMP runs a command in a subagent's prompt as if the person had typed it.
      if (isSubagent(ctx)) return tell(ctx, "Cockpit: a subagent's /cockpit was ignored.", "warning");
      await (await load(ctx)).runCommand(words, ctx);
    },
  });
}
