import {
  CLAUDE_CODE,
  createRouter,
  type Router,
  type RouterPorts,
  readRouterSettings,
} from "@evenhand/router-core";
import { openReader } from "@evenhand/router-core/readers";
import manifest from "../../package.json" with { type: "json" };
import type { Host } from "../host/host.ts";
import type { Place } from "../host/place.ts";
import { transportOf } from "../host/transport.ts";
import { readerPorts } from "./reader-ports.ts";

/** The router, and what its hooks remember of the host. The host's own state is a snapshot for each event. */
export interface Cockpit {
  readonly router: Router;
  readonly place: Place;
  /** The id of each running architect's consultation, by agent id. */
  readonly architects: Map<string, string>;
  /** The main agent's running turn, and its ending by the router, if that was asked for. */
  turnId: string;
  stopping?: Promise<void>;
  /** Known for the rest of the turn, so that a tool call waits for no call to the host. */
  model?: string | undefined;
  root?: Promise<string> | undefined;
  hasEnded: boolean;
  hasOpenTodos: boolean;
  /** False from when the task list was seen to be done, or absent, until a task tool runs. */
  mayHaveTasks: boolean;
  /** The writing of the last row, which only the end of a headless turn or of the conversation waits for. */
  appending: Promise<unknown>;
}

/** For a call that an older host lacks, and for a dialog, which rejects on Esc. */
const absent = (): undefined => undefined;

/** Listing the tasks is a whole tool call, and would cost more than all the rest of a prompt. */
async function isPlanOpen(cockpit: Cockpit): Promise<boolean> {
  if (cockpit.mayHaveTasks) {
    const tasks = (await cockpit.place.host.listTasks().catch(absent))?.result?.tasks ?? [];
    cockpit.mayHaveTasks = tasks.some(({ status }) => status !== "completed");
  }
  return cockpit.hasOpenTodos || cockpit.mayHaveTasks;
}

/** `options` come from the person's own settings: the host ignores a project's plugin options. */
export function createCockpit(place: Place, options: Readonly<Record<string, unknown>>): Cockpit {
  const host = (): Host => place.host;
  const settings = readRouterSettings(options);
  for (const problem of settings.problems) host().log(problem);
  const readerSettings = {
    directJev: settings.directJev && { ...settings.directJev, transport: transportOf(host) },
    configDir: settings.routerConfigDir,
    caller: "cockpit",
  };
  const ports: RouterPorts = {
    openReader: (mode) => openReader(mode, readerPorts(host), readerSettings),
    notify: (text) => host().log(text),
    showStatus: (text, isWarning) => place.statusLine.show("router", text, isWarning),
    redraw: () => place.isInteractive && host().redraw(),
    isInteractive: () => place.isInteractive,
    choose: ({ title, question, options }) => host().ask(question, { header: title, options }).catch(absent),
    tellAgent: (line) => void host().submit(line).catch(absent),
    stopTurn() {
      cockpit.stopping = host().stopTurn(cockpit.turnId).catch(absent);
    },
    openLedger: () => host().openLedger(),
    mainModel: () => cockpit.model ?? host().model(),
    projectRoot() {
      cockpit.root ??= host().projectRoot();
      return cockpit.root;
    },
    isPlanOpen: () => isPlanOpen(cockpit),
    isPlanMode: async () => (await host().permissionMode().catch(absent))?.value === "plan",
    history: {
      read: async () => (await host().readRows("cockpit.router")).map(({ data }) => data),
      append(row) {
        cockpit.appending = cockpit.appending.then(() => host().appendRouterRow(row)).catch(absent);
      },
    },
    preferences: { read: () => host().recall("router"), write: (value) => host().remember("router", value) },
    async saveStartMode(value) {
      await cockpit.appending;
      const { deny } = await host().configure({ key: "cockpit.startMode", value });
      if (deny) throw new Error(deny);
    },
  };
  const cockpit: Cockpit = {
    router: createRouter({ host: CLAUDE_CODE, settings, version: manifest.version, ports }),
    place,
    architects: new Map(),
    turnId: "",
    hasEnded: false,
    hasOpenTodos: false,
    mayHaveTasks: true,
    appending: Promise.resolve(),
  };
  return cockpit;
}

/** Resolves once the host has the rows, and not merely when they are on their way. */
export async function saveRows(cockpit: Cockpit): Promise<void> {
  await cockpit.router.save();
  await cockpit.appending;
}

export async function onConversationEnd(cockpit: Cockpit, reason: string): Promise<void> {
  Object.assign(cockpit, { hasOpenTodos: false, mayHaveTasks: true });
  cockpit.architects.clear();
  // What is said before the screen is cleared is lost, so `clear` waits for the new conversation.
  if (reason !== "clear") {
    cockpit.hasEnded = true;
    await cockpit.router.end();
  }
  await cockpit.appending;
}

/** The oldest host has no event for "another conversation is loaded", so the person's next act stands for one. */
export function started(cockpit: Cockpit): Cockpit {
  if (cockpit.hasEnded) cockpit.router.start();
  cockpit.hasEnded = false;
  return cockpit;
}
