import { labelOf, MODES, type Mode, type Probe, parseMode, remedyFor } from "@evenhand/router-core";
import type { Origin } from "./claude-code.ts";
import { type Cockpit, showStatus } from "./cockpit.ts";
import { isPerson, isPersonChoosing } from "./origin.ts";

export function describeRouter({ session, options }: Cockpit): string {
  const { mode, link, sinceSwitch, last, owed, muted } = session.state;
  const { asked, accepted, rejected, fallbacks } = sinceSwitch;
  const details = [
    link.failure && `The rules decide. ${remedyFor(link.failure)}`,
    `It is advisory. Readings: ${asked} asked, ${accepted} accepted, ${rejected} rejected, ${fallbacks} fallbacks.`,
    last && `Last: ${last.route}, ${last.effect}, ${last.addedMs} ms.`,
    owed.length > 0 && `A review is owed (${owed.join(", ")}): say "ask Opus", or /cockpit waive.`,
    muted.length > 0 && `Muted: ${muted.join(", ")}.`,
  ];
  const body = mode === "off" ? ["Turn it on with /cockpit router builtin."] : details;
  return [`Router: ${labelOf(mode, link)}`, ...body, ...options.problems].filter(Boolean).join("\n");
}

function howToKeep(mode: Mode, { options }: Cockpit): string {
  if (mode === options.startMode) return "New sessions start in this mode too.";
  if (mode === "jev") return "This lasts for this session only: Jev cannot be a start mode.";
  return `This lasts for this session. To keep it, set startMode to ${mode} with /plugin configure cockpit@evenhand.`;
}

function describeSelection(cockpit: Cockpit, probe: Probe | null): string {
  const { mode, link } = cockpit.session.state;
  const observed = probe?.failure
    ? `The rules decide. ${remedyFor(probe.failure)}`
    : probe?.model && `${probe.model} answered a fixed probe in ${probe.wallMs} ms.`;
  const scope = mode !== "off" && "It only advises, and never changes the model or the effort.";
  return [
    `Router: ${labelOf(mode, link)}`,
    observed,
    cockpit.disclosures.get(mode),
    scope,
    howToKeep(mode, cockpit),
  ]
    .filter(Boolean)
    .join("\n");
}

/** The dialog takes four options, and always adds a row for free text. */
async function askForMode({ host, session }: Cockpit): Promise<string> {
  const { mode } = session.state;
  const options = MODES.filter((other) => other !== mode);
  return host
    .ask(`The router is ${mode}. Switch to which mode?`, { header: "Router", options })
    .catch(() => "");
}

export async function routerCommand(cockpit: Cockpit, given: string, origin: Origin): Promise<string> {
  const { session, options } = cockpit;
  const word = given || (cockpit.isInteractive && isPerson(origin) ? await askForMode(cockpit) : "");
  const mode = parseMode(word);
  if (word === "" || mode === session.state.mode) return describeRouter(cockpit);
  if (!mode) return `Usage: /cockpit router [${MODES.join("|")}]\n${describeRouter(cockpit)}`;

  const isByPerson = isPersonChoosing(mode, origin, options);
  const probe = await session.select(mode, { isByPerson });
  if (!isByPerson) {
    const why = isPerson(origin)
      ? "A headless run can select jev only with the option allowHeadlessJev."
      : "Only the person can switch the router.";
    return `${why}\n${describeRouter(cockpit)}`;
  }
  cockpit.notice = undefined;
  showStatus(cockpit);
  return session.state.mode === mode ? describeSelection(cockpit, probe) : describeRouter(cockpit);
}
