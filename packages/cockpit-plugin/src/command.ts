import { explainRecord, labelOf, ROUTES } from "@evenhand/router-core";
import manifest from "../package.json" with { type: "json" };
import type { CommandEvent, Origin } from "./claude-code.ts";
import { type Cockpit, report } from "./cockpit.ts";
import { ledgerLines } from "./ledger-view.ts";
import { isPerson } from "./origin.ts";
import { describeRouter, routerCommand } from "./router-command.ts";

export const ARGUMENT_HINT = "router [mode] | why | ledger | mute <route> | unmute <route> | waive | version";
const ONLY_THE_PERSON = "Only the person can do that.";

function why({ session }: Cockpit): string {
  const { mode, last } = session.state;
  if (mode === "off")
    return "The router is off, so it reads nothing. Turn it on with /cockpit router builtin.";
  return last ? explainRecord(last) : "There has been no prompt since this mode was selected.";
}

async function ledger(cockpit: Cockpit, origin: Origin): Promise<string> {
  if (!cockpit.isInteractive || origin.kind !== "composer")
    return ledgerLines(cockpit.session.state).join("\n");
  await cockpit.host.openLedger();
  return "The ledger is open. Esc closes it.";
}

function mute(cockpit: Cockpit, word: string, isMuted: boolean, origin: Origin): string {
  const routes = ROUTES.filter((route) => route !== "direct");
  const route = routes.find((name) => name === word);
  if (!route) return `Name a route: ${routes.join(", ")}.`;
  if (isMuted && isPerson(origin) && cockpit.notice?.route === route) cockpit.notice = undefined;
  const [refusal] = report(cockpit, { type: "mute", route, isMuted, isByPerson: isPerson(origin) });
  return refusal ? ONLY_THE_PERSON : `${route} is ${isMuted ? "muted for this session" : "no longer muted"}.`;
}

function waive(cockpit: Cockpit, origin: Origin): string {
  const { owed } = cockpit.session.state;
  if (isPerson(origin) && cockpit.notice?.route === "opus") cockpit.notice = undefined;
  const [refusal] = report(cockpit, { type: "waive", isByPerson: isPerson(origin) });
  if (refusal) return ONLY_THE_PERSON;
  return owed.length > 0 ? `Waived the review (${owed.join(", ")}).` : "There is no review to waive.";
}

export async function runCommand(cockpit: Cockpit, { args, origin }: CommandEvent): Promise<string> {
  const [verb = "", ...words] = args.trim().toLowerCase().split(/\s+/);
  const { mode, link } = cockpit.session.state;
  switch (verb) {
    case "router":
      return routerCommand(cockpit, words.join(" "), origin);
    case "version":
      return `Cockpit ${manifest.version} · Router: ${labelOf(mode, link)}`;
    case "why":
      return why(cockpit);
    case "ledger":
      return ledger(cockpit, origin);
    case "mute":
    case "unmute":
      return mute(cockpit, words.join(" "), verb === "mute", origin);
    case "waive":
      return waive(cockpit, origin);
    default:
      return `${describeRouter(cockpit)}\nUsage: /cockpit ${ARGUMENT_HINT}`;
  }
}
