import { createRouter, OMP, type RouterPorts, readRouterSettings } from "@evenhand/router-core";
import manifest from "../../package.json" with { type: "json" };
import type { Context, Model, Omp } from "../host/omp.ts";
import { readChoices, readOptions, saveChoices, saveStartMode } from "./options-file.ts";
import { type Conversation, HISTORY_ENTRY, type Place, storedRows } from "./place.ts";
import { openOmpReader } from "./readers.ts";
import { choose, drawOffer, notify } from "./screen.ts";

const nameOf = (model: Model | undefined): string => `${model?.provider}/${model?.id}`;

/** Reaches the agent with its next request, and does not show. */
export function tellAside(omp: Omp, lines: readonly string[]): void {
  if (lines.length > 0) omp.sendMessage(noteOf(lines), { deliverAs: "aside" });
}

export const noteOf = (lines: readonly string[]): object => ({
  customType: "cockpit-router-line",
  content: lines.join("\n"),
  display: false,
});

function portsOf(omp: Omp, place: Place, conversation: () => Conversation): RouterPorts {
  const ctx = (): Context => conversation().ctx;
  return {
    openReader: (mode) => openOmpReader(conversation(), mode),
    notify: (text) => notify(conversation(), `Cockpit: ${text}`),
    showStatus: (text, isWarning) =>
      ctx().ui.setStatus("cockpit", text && `${isWarning ? "⚠ " : ""}Cockpit: ${text}`),
    redraw: () => drawOffer(conversation()),
    // An RPC client may be a script, which would never answer.
    isInteractive: () => ctx().mode === "tui",
    choose: (dialog) => choose(conversation(), dialog),
    // A new turn begins with a prompt, so that the gate sees it as it sees any other.
    tellAgent: (line) =>
      ctx().isIdle() ? omp.sendUserMessage(line, { attribution: "agent" }) : tellAside(omp, [line]),
    // A notice has a margin of one column on each side.
    columns: () => (ctx().mode === "tui" ? process.stdout.columns - 2 : undefined),
    mainModel: () => nameOf(ctx().models.current()),
    architectModel: () => nameOf(ctx().models.resolve("@slow") ?? ctx().models.current()),
    projectRoot: () => ctx().sessionManager.getCwd(),
    isPlanOpen: () =>
      (omp.pi.getLatestTodoPhasesFromEntries?.(ctx().sessionManager.getBranch()) ?? [])
        .flatMap(({ tasks }) => tasks)
        .some(({ status }) => status !== "completed" && status !== "abandoned"),
    isPlanMode: () =>
      ctx()
        .sessionManager.getBranch()
        .findLast(({ type }) => type === "mode_change")?.mode === "plan",
    history: { read: () => storedRows(ctx()), append: (row) => omp.appendEntry(HISTORY_ENTRY, row) },
    preferences: {
      read: () => readChoices(place.choicesPath),
      write: (choices) => saveChoices(place.choicesPath, choices),
    },
    saveStartMode: async (mode) => saveStartMode(place.optionsPath, OMP.router.names?.[mode] ?? mode),
  };
}

export function createConversation(omp: Omp, ctx: Context, place: Place): Conversation {
  const ports = portsOf(omp, place, () => conversation);
  const conversation: Conversation = {
    omp,
    ctx,
    place,
    router: createRouter({ host: OMP, version: manifest.version, ports }),
    settings: readRouterSettings({}),
    notices: [],
  };
  return conversation;
}

/** Reads the options afresh. */
export function loadSettings(conversation: Conversation): void {
  const { optionsPath, isOnByDefault } = conversation.place;
  const { options, problems } = readOptions(optionsPath);
  conversation.settings = readRouterSettings(options, { problems, isOnByDefault });
  conversation.router.configure(conversation.settings);
}
