import type { RouterPorts, RouterSettings } from "@evenhand/router-core";
import { openReader } from "@evenhand/router-core/readers";
import type { Host } from "../host/host.ts";
import { transportOf } from "../host/transport.ts";
import type { Cockpit } from "./cockpit.ts";
import { readerPorts } from "./reader-ports.ts";

/** For a call that an older host lacks, and for a dialog, which rejects on Esc. */
const absent = (): undefined => undefined;

async function isPlanOpen({ place: { host }, hasOpenTodos }: Cockpit): Promise<boolean> {
  const tasks = (await host.listTasks().catch(absent))?.result?.tasks ?? [];
  return hasOpenTodos || tasks.some(({ status }) => status !== "completed");
}

export function routerPorts(cockpit: () => Cockpit, settings: RouterSettings): RouterPorts {
  const host = (): Host => cockpit().place.host;
  const readerSettings = {
    directJev: settings.directJev && { ...settings.directJev, transport: transportOf(host) },
    configDir: settings.routerConfigDir,
    caller: "cockpit",
  };
  return {
    openReader: (mode) => openReader(mode, readerPorts(host), readerSettings),
    notify: (text) => host().log(text),
    showStatus: (text, isWarning) => cockpit().place.statusLine.show("router", text, isWarning),
    redraw: () => host().redraw(),
    isInteractive: () => cockpit().place.isInteractive,
    choose: ({ title, question, options }) => host().ask(question, { header: title, options }).catch(absent),
    tellAgent: (line) => void host().submit(line).catch(absent),
    openLedger: () => host().openLedger(),
    mainModel: () => host().model(),
    projectRoot: () => host().projectRoot(),
    isPlanOpen: () => isPlanOpen(cockpit()),
    isPlanMode: async () => (await host().permissionMode().catch(absent))?.value === "plan",
    contextTokens: async () => (await host().usage().catch(absent))?.context.tokens,
    history: {
      read: async () => (await host().readRows("cockpit.router")).map(({ data }) => data),
      append: (row) => host().appendRouterRow(row),
    },
    preferences: { read: () => host().recall("router"), write: (value) => host().remember("router", value) },
    async saveStartMode(value) {
      const { deny } = await host().configure({ key: "cockpit.startMode", value });
      if (deny) throw new Error(deny);
    },
  };
}
