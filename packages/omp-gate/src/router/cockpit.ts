import {
  completeRouterCommand,
  createRouter,
  OMP,
  type RouterPorts,
  readRouterSettings,
} from "@evenhand/router-core";
import { openReader } from "@evenhand/router-core/readers";
import manifest from "../../package.json" with { type: "json" };
import type { Context, Model, Omp } from "../host/omp.ts";
import { fieldsAt, readOptions, saveChoices, saveStartMode } from "./options-file.ts";
import { type Conversation, HISTORY_ENTRY, type Place, storedRows } from "./place.ts";
import { readerPorts } from "./readers.ts";
import { tellAside } from "./results.ts";
import { choose, drawOffer, notify } from "./screen.ts";
import { followSubagents } from "./subagents.ts";
import { keepLaunchLevel, restoreLevel } from "./thinking.ts";
import { followTurns } from "./turns.ts";

/** The router, wired to one main agent. */
export interface Cockpit {
  /** When another session takes the place of the last, for OMP's `reason`. */
  begin(ctx: Context, reason?: string): void;
  follow(subagent: Omp, ctx: Context): void;
  runCommand(words: string, ctx: Context): Promise<void>;
}

const nameOf = (model: Model | undefined): string => `${model?.provider}/${model?.id}`;

function portsOf(omp: Omp, place: Place, conversation: () => Conversation): RouterPorts {
  const ctx = (): Context => conversation().ctx;
  const branch = () => ctx().sessionManager.getBranch();
  return {
    openReader: (mode, settings) => openReader(mode, readerPorts(omp, ctx()), settings),
    notify: (text) => notify(conversation(), `Cockpit: ${text}`),
    showStatus: (text, isWarning) =>
      ctx().ui.setStatus("cockpit", text && `${isWarning ? "⚠ " : ""}Cockpit: ${text}`),
    redraw: () => drawOffer(conversation()),
    // An RPC client may be a script, which would never answer.
    isInteractive: () => ctx().mode === "tui",
    choose: (dialog) => choose(ctx(), dialog),
    // A new turn begins with a prompt, so that the gate sees it as it sees any other.
    tellAgent: (line) =>
      ctx().isIdle() ? omp.sendUserMessage(line, { attribution: "agent" }) : tellAside(omp, [line]),
    // A notice has a margin of one column on each side.
    columns: () => (ctx().mode === "tui" ? process.stdout.columns - 2 : undefined),
    mainModel: () => nameOf(ctx().models.current()),
    architectModel: () => nameOf(ctx().models.resolve("@slow") ?? ctx().models.current()),
    projectRoot: () => ctx().sessionManager.getCwd(),
    isPlanOpen: () =>
      (omp.pi.getLatestTodoPhasesFromEntries?.(branch()) ?? [])
        .flatMap(({ tasks }) => tasks)
        .some(({ status }) => status !== "completed" && status !== "abandoned"),
    isPlanMode: () => branch().findLast(({ type }) => type === "mode_change")?.mode === "plan",
    history: { read: () => storedRows(ctx()), append: (row) => omp.appendEntry(HISTORY_ENTRY, row) },
    preferences: {
      read: () => fieldsAt(place.choicesPath),
      write: (choices) => saveChoices(place.choicesPath, choices),
    },
    saveStartMode: async (mode) => saveStartMode(place.optionsPath, OMP.router.names?.[mode] ?? mode),
  };
}

export function openCockpit(omp: Omp, first: Context, place: Place): Cockpit {
  const ports = portsOf(omp, place, () => conversation);
  const router = createRouter({ host: OMP, version: manifest.version, ports });
  const conversation: Conversation = { omp, ctx: first, router, notices: [] };
  const follow = followSubagents(omp, router);
  const turns = followTurns(conversation);
  // Going back undoes no edit, so the mode and an owed review stay, and are written to the new branch.
  omp.on("session_branch", router.onCompacted);
  omp.on("session_tree", router.onCompacted);

  function begin(ctx: Context, reason?: string): void {
    conversation.ctx = ctx;
    const { options, problems } = readOptions(place.optionsPath);
    const settings = readRouterSettings(options, { problems, isOnByDefault: place.isOnByDefault });
    for (const problem of settings.problems) ports.notify(problem);
    router.configure(settings);
    void (reason === "new" ? router.clear() : router.start());
    void router.ready.then(() => {
      if (!reason) keepLaunchLevel(conversation);
      restoreLevel(conversation);
    });
    turns.listen();
  }
  begin(first);

  return {
    begin,
    follow,
    async runCommand(words, ctx) {
      notify(conversation, await router.runCommand(words, ctx.mode === "tui" ? "terminal" : "headless"));
      await turns.settleEffort();
    },
  };
}

export function completeCommand(prefix: string): object[] {
  const items = completeRouterCommand(prefix, OMP);
  // While a list is open, Enter picks from it and does not send the command.
  return items.some(({ value }) => value === prefix) ? [] : items;
}
