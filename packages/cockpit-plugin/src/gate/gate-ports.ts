import type { ConversationPorts } from "@evenhand/gate-policy";
import type { Place } from "../host/place.ts";
import { askSmallModel } from "../host/small-model.ts";
import { transportOf, whyRequestsAreUnsafe } from "../host/transport.ts";
import type { GateCalls } from "./calls.ts";
import { dialogsOf } from "./dialogs.ts";

export function gatePorts(place: Place, calls: () => GateCalls): ConversationPorts {
  const host = () => place.host;
  /** The oldest host cannot take a tool back. */
  let offered: { dispose?(): Promise<void> } | undefined;
  return {
    transport: transportOf(host),
    complete: (request) => askSmallModel(host(), request),
    whyUnsafe: () => whyRequestsAreUnsafe(host()),
    sessionId: () => calls().sessionId(),
    notify: (text) => host().log(text),
    showStatus: (text, isWarning) => place.statusLine.show("gate", text, isWarning),
    dialogs: () => (place.isInteractive ? dialogsOf(host) : undefined),
    async offerTool(tool) {
      if (!tool) return offered?.dispose?.();
      offered = await calls().registerTool({
        // The host puts `mcp__cockpit__` before it.
        name: "jev-judge",
        title: "Jev Judgment",
        description: tool.description,
        inputSchema: tool.parameters,
        isDeferred: false,
        isReadOnly: true,
      });
    },
    rows: {
      read: async () => (await host().readRows("cockpit.gate")).map(({ data }) => data),
      append: (row) => calls().appendRow(row),
    },
    digestKey: { read: () => host().recall("digestKey"), write: (key) => host().remember("digestKey", key) },
    async saveOption(name, value) {
      const { deny } = await host().configure({ key: `cockpit.${name}`, value });
      if (deny) throw new Error(deny);
    },
  };
}
