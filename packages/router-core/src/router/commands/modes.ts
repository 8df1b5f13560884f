import type { HostProfile, HostWording } from "../../hosts/host-profile.ts";
import { nameIn } from "../../hosts/names.ts";
import { MODES, type Mode, parseMode } from "../../model/mode.ts";
import type { OpenedReader } from "../../readers/open-reader.ts";
import { remedyFor } from "../../readers/remedy.ts";
import { HINTS, TOPICS } from "../choices.ts";
import { standingChoice } from "../offers.ts";
import { openedReader, probe } from "../read-prompt.ts";
import { lastLogged } from "../records.ts";
import { applyPreferences, canAsk, dispatch, type Runner, save } from "../runner.ts";
import { isPerson, type Sender } from "../settings.ts";
import { labelOf } from "../wording.ts";
import { NOT_UNDERSTOOD } from "./quieten.ts";

const EXCERPT = "at most 400 characters of a message that starts a task or that follows a change of code";
const LIMITS = "No files or history are sent, and no prompt that looks as if it holds a credential.";
const REMEMBER = "Yes, start every session like this";

const meanings = ({ smallModel }: HostWording): Record<Mode, string> => ({
  off: "nothing is read, tracked or said",
  builtin:
    "a small word model in the plugin, which speaks only when it is sure. No key, and nothing leaves this machine",
  nobodywho: "your own local model, through the `decision` program",
  jev: "TypeSafe Jev with a key, or your own server, such as a chat model. It is sent 400 characters of a message",
  haiku: `${smallModel}, on your login, in the background. It is sent 400 characters of the messages that may need advice`,
});

/** What leaves the machine, and by which way. */
function disclosureOf(way: OpenedReader["way"], host: HostProfile): string {
  switch (way.via) {
    case "nothing":
      return "Nothing leaves this machine.";
    case "local-program":
      return `Nothing leaves this machine. The local \`decision\` program gets ${EXCERPT}.`;
    case "host-model":
      return `Leaves this machine, to ${host.router.smallModel} on your own login, in two small requests: ${EXCERPT}, if the word model sees some chance that it needs advice. ${LIMITS}`;
    case "network":
      return `Leaves ${host.name}, to ${way.origin ?? "the Jev provider"}: ${EXCERPT}. ${LIMITS}`;
    case "jev-program": {
      const used = way.configDir
        ? `the configuration in ${way.configDir}`
        : "its own configuration and switch";
      const refusal = way.refusal ? ` The option routerConfigDir is not used: ${way.refusal}.` : "";
      return `Leaves this machine, to TypeSafe: ${EXCERPT}. ${LIMITS} It goes through \`decision\`, with ${used}.${refusal}`;
    }
  }
}

export const howToTurnOn = ({ router }: HostProfile): string => `Turn it on with ${router.command} on.`;

export function switchedByClear({ history, settings, host }: Runner): string | undefined {
  const { mode } = history.state;
  if (mode === settings.startMode) return undefined;
  const { command, startFresh = "A new conversation" } = host.router;
  const back = `${command} router ${nameIn(host.router, mode)}`;
  // The start mode may send prompts out, which the person had just stopped.
  return settings.startMode === "off"
    ? `${startFresh} turned the router off, which is its start mode. Turn it on again with ${back}.`
    : `${startFresh} put the router in ${nameIn(host.router, settings.startMode)}, which is its start mode. Go back with ${back}.`;
}

export function describeRouter({ history: { state }, settings, host }: Runner): string {
  const { mode, link, sinceSwitch, owed } = state;
  const { asked, accepted, rejected, fallbacks } = sinceSwitch;
  const { adviser, command } = host.router;
  const last = lastLogged(state)?.record;
  const muted = [
    ...state.muted.map((route) => nameIn(host.router, route)),
    ...HINTS.filter((hint) => state.mutedHints[hint]),
  ];
  const details = [
    `Your messages are read by ${meanings(host.router)[mode]}.`,
    link.failure && `The rules decide. ${remedyFor(link.failure, host, link.provider ?? mode)}`,
    link.status === "unchecked" && "It has not been asked anything yet.",
    `It only advises. Messages read: ${asked}. Answers accepted: ${accepted}. Overruled: ${rejected}. Left to the rules alone: ${fallbacks}.`,
    last && `Your last message waited ${last.addedMs} ms. ${command} why tells what came of it.`,
    owed.length > 0 && `A review is owed (${owed.join(", ")}): say "ask ${adviser}", or ${command} waive.`,
    state.task.raised &&
      "This task runs with more effort, until a new task or until you set the effort yourself.",
    `Offers: ${TOPICS.map((topic) => `${topic} (${standingChoice(state, topic)})`).join(", ")}.`,
    muted.length > 0 && `Muted: ${muted.join(", ")}.`,
  ];
  const body = mode === "off" ? [howToTurnOn(host)] : details;
  return [`Router: ${labelOf(state, host.router)}`, ...body, ...settings.problems].filter(Boolean).join("\n");
}

/** The chosen mode's name, what the person typed in its place, or nothing. */
async function askForMode({ ports, history, host }: Runner): Promise<string> {
  const { mode } = history.state;
  const meaningOf = meanings(host.router);
  const chosen = await ports.choose?.({
    title: "Router",
    question: `The router is ${nameIn(host.router, mode)}. It shows what was checked, and steps in when a fix does not work. Who should read your messages?`,
    options: MODES.filter((other) => other !== mode).map(
      (other) => `${nameIn(host.router, other)}: ${meaningOf[other]}`,
    ),
  });
  return chosen?.split(":")[0] ?? "";
}

async function offerToRemember(runner: Runner, mode: Mode): Promise<void> {
  const { ports, settings, host } = runner;
  if (!ports.saveStartMode || mode === "jev" || mode === settings.startMode) return;
  const question = `Remember ${nameIn(host.router, mode)} for new sessions?`;
  const chosen = await ports.choose?.({
    title: "Router",
    question,
    options: [REMEMBER, "No, this session only"],
  });
  if (chosen !== REMEMBER) return;
  // A host may load the plugin afresh when its settings change.
  await save(runner);
  try {
    await ports.saveStartMode(mode);
    runner.settings = { ...settings, startMode: mode };
  } catch {
    ports.notify("The start mode could not be saved.");
  }
}

function howToKeep(mode: Mode, { settings, host }: Runner): string {
  if (mode === settings.startMode) return "New sessions start in this mode too.";
  const until = host.router.startFresh ? `, until ${host.router.startFresh}` : "";
  if (mode === "jev") return `This lasts for this session only${until}: Jev cannot be a start mode.`;
  return `This lasts for this session${until}. To keep it, set startMode to ${nameIn(host.router, mode)} ${host.router.settings}.`;
}

function whyNotSelectable(mode: Mode, sender: Sender, { settings }: Runner): string | undefined {
  if (!isPerson(sender)) return "Only the person can switch the router.";
  // An agent can start a headless run, so that is no proof that a person wants prompts sent to a third party.
  const isBarred = mode === "jev" && sender === "headless" && !settings.allowHeadlessJev;
  return isBarred ? "A headless run can select jev only with the option allowHeadlessJev." : undefined;
}

export async function selectMode(runner: Runner, given: string, sender: Sender): Promise<string> {
  const { history, host } = runner;
  const isAsked = !given && canAsk(runner) && isPerson(sender);
  const word = isAsked ? await askForMode(runner) : given;
  const mode = parseMode(word);
  if (word === "" || mode === history.state.mode) return describeRouter(runner);
  const names = MODES.map((each) => nameIn(host.router, each));
  if (!mode)
    return `${NOT_UNDERSTOOD}\nUsage: ${host.router.command} router [${names.join("|")}]\n${describeRouter(runner)}`;
  const refusal = whyNotSelectable(mode, sender, runner);
  if (refusal) return `${refusal}\n${describeRouter(runner)}`;

  if (history.state.mode === "off") await applyPreferences(runner);
  dispatch(runner, { type: "select", mode, isByPerson: true });
  const probed = await probe(runner);
  if (history.state.mode !== mode) return describeRouter(runner);
  const way = probed && (await openedReader(runner)).way;
  if (isAsked && !probed?.failure) await offerToRemember(runner, mode);
  return [
    `Router: ${labelOf(history.state, host.router)}`,
    probed?.failure
      ? `The rules decide. ${remedyFor(probed.failure, host, probed.provider ?? mode)}`
      : probed?.model && `${probed.model} answered a fixed probe in ${probed.wallMs} ms.`,
    way && disclosureOf(way, host),
    mode !== "off" && "It only advises: nothing changes unless you accept an offer.",
    howToKeep(mode, runner),
  ]
    .filter(Boolean)
    .join("\n");
}
