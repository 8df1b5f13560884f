import {
  CLAUDE_CODE,
  createRouter,
  type Router,
  type RouterSettings,
  readRouterSettings,
} from "@evenhand/router-core";
import manifest from "../../package.json" with { type: "json" };
import type { Place } from "../host/place.ts";
import { routerPorts } from "./router-ports.ts";

/**
 * All that the router keeps, in memory. The host's own state is a snapshot for each event, so it would hide a switch that
 * happens during a reading.
 */
export interface Cockpit {
  readonly router: Router;
  readonly place: Place;
  readonly settings: RouterSettings;
  /** The id of each running architect's consultation, by agent id. */
  readonly architects: Map<string, string>;
  hasEnded: boolean;
  hasOpenTodos: boolean;
}

/** `options` come from the person's own settings: the host ignores a project's plugin options. */
export function createCockpit(place: Place, options: Readonly<Record<string, unknown>>): Cockpit {
  const settings = readRouterSettings(options);
  const ports = routerPorts(() => cockpit, settings);
  const cockpit: Cockpit = {
    router: createRouter({ host: CLAUDE_CODE, settings, version: manifest.version, ports }),
    place,
    settings,
    architects: new Map(),
    hasEnded: false,
    hasOpenTodos: false,
  };
  return cockpit;
}

export async function onConversationEnd(cockpit: Cockpit, reason: string): Promise<void> {
  cockpit.hasOpenTodos = false;
  cockpit.architects.clear();
  // What is said before the screen is cleared is lost, so `clear` waits for the new conversation.
  if (reason !== "clear") {
    cockpit.hasEnded = true;
    await cockpit.router.end();
  }
}

/** The oldest host has no event for "another conversation is loaded", so the person's next act stands for one. */
export function started(cockpit: Cockpit): Cockpit {
  if (cockpit.hasEnded) cockpit.router.start();
  cockpit.hasEnded = false;
  return cockpit;
}
