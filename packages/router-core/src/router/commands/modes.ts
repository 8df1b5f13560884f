// The router's status, and switching its mode.
import { type HostProfile, nameIn } from "../../hosts/host-profile.ts";
import { MODES, type Mode, parseMode } from "../../model/mode.ts";
import type { OpenedReader } from "../../readers/reader-ports.ts";
import { remedyFor } from "../../readers/remedy.ts";
import { HINTS, TOPICS } from "../choices.ts";
import { dispatch, openedReader, prefer, probe, type Runner, save } from "../runner.ts";
import type { Sender } from "../settings.ts";
import type { Tally } from "../state.ts";
import { labelOf } from "../wording.ts";
import { joined, lastRecord } from "./explain.ts";
import { meanings } from "./help.ts";

/** It does not quote the words, which may be anything that was pasted. */
export const NOT_UNDERSTOOD = "That was not understood, so nothing changed.";
const EXCERPT = "at most 400 characters of a message that starts a task or that follows a change of code";
const LIMITS = "No files or history are sent, and no prompt that looks as if it holds a credential.";
const REMEMBER = "Yes, start every session like this";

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

/** The first lines of a status: the label, and what to do about a failure. */
function headingOf({ state, host }: Runner): string {
  const { mode, link } = state;
  const remedy = link.failure && `The rules decide. ${remedyFor(link.failure, host, link.provider ?? mode)}`;
  return joined([`Router: ${labelOf(state, host.router)}`, remedy]);
}

export function describeRouter(runner: Runner): string {
  const { state, settings, host } = runner;
  const { mode, owed, total, atSwitch } = state;
  const { adviser, command } = host.router;
  const since = (what: keyof Tally): number => total[what] - atSwitch[what];
  const last = lastRecord(state);
  const muted = [...state.muted, ...HINTS.filter((hint) => state.mutedHints[hint])];
  const details = [
    `Your messages are read by ${meanings(host.router)[mode]}.`,
    state.link.status === "unchecked" && "It has not been asked anything yet.",
    `It only advises. Messages read: ${since("asked")}. Answers accepted: ${since("accepted")}. Overruled: ${since("rejected")}. Left to the rules alone: ${since("fallback")}.`,
    last && `Your last message waited ${last.addedMs} ms. ${command} why tells what came of it.`,
    owed.length && `A review is owed (${owed.join(", ")}): say "ask ${adviser}", or ${command} waive.`,
    state.task.raised &&
      "This task runs with more effort, until a new task or until you set the effort yourself.",
    `Offers: ${TOPICS.map((topic) => `${topic} (${state.standing[topic] ?? "ask"})`).join(", ")}.`,
    muted.length && `Muted: ${muted.map((name) => nameIn(host.router, name)).join(", ")}.`,
  ];
  return joined([
    headingOf(runner),
    mode === "off" ? `Turn it on with ${command} on.` : joined(details),
    ...settings.problems,
  ]);
}

/** The chosen mode's name, what the person typed in its place, or nothing. */
async function askForMode({ ports, state: { mode }, host: { router } }: Runner): Promise<string> {
  const others = MODES.filter((other) => other !== mode);
  const chosen = await ports.choose?.({
    title: "Router",
    question: `The router is ${nameIn(router, mode)}. It shows what was checked, and steps in when a fix does not work. Who should read your messages?`,
    options: others.map((other) => `${nameIn(router, other)}: ${meanings(router)[other]}`),
  });
  return chosen?.split(":")[0] ?? "";
}

async function offerToRemember(runner: Runner, startMode: Mode): Promise<void> {
  const { ports, settings, host } = runner;
  if (!ports.saveStartMode || startMode === "jev" || startMode === settings.startMode) return;
  const question = `Remember ${nameIn(host.router, startMode)} for new sessions?`;
  const options = [REMEMBER, "No, this session only"];
  if ((await ports.choose?.({ title: "Router", question, options })) !== REMEMBER) return;
  // A host may load the plugin afresh when its settings change.
  await save(runner);
  try {
    await ports.saveStartMode(startMode);
    runner.settings = { ...settings, startMode };
  } catch {
    ports.notify("The start mode could not be saved.");
  }
}

function howToKeep(mode: Mode, { settings, host: { router } }: Runner): string {
  if (mode === settings.startMode) return "New sessions start in this mode too.";
  const until = router.startFresh ? `, until ${router.startFresh}` : "";
  if (mode === "jev") return `This lasts for this session only${until}: Jev cannot be a start mode.`;
  return `This lasts for this session${until}. To keep it, set startMode to ${nameIn(router, mode)} ${router.settings}.`;
}

/** With no mode given, the person is asked for one, if they can be. */
export async function selectMode(runner: Runner, given: string, sender: Sender): Promise<string> {
  const { ports, settings, host } = runner;
  const unchanged = (why?: string): string => joined([why, describeRouter(runner)]);
  const isAsked = !given && sender !== "other" && ports.isInteractive?.();
  const word = isAsked ? await askForMode(runner) : given;
  const mode = parseMode(word);
  if (!word || mode === runner.state.mode) return unchanged();
  const names = MODES.map((each) => nameIn(host.router, each)).join("|");
  if (!mode) return unchanged(`${NOT_UNDERSTOOD}\nUsage: ${host.router.command} router [${names}]`);
  if (sender === "other") return unchanged("Only the person can switch the router.");
  // An agent can start a headless run, so that is no proof that a person wants prompts sent to a third party.
  if (mode === "jev" && sender === "headless" && !settings.allowHeadlessJev)
    return unchanged("A headless run can select jev only with the option allowHeadlessJev.");

  if (runner.state.mode === "off") await prefer(runner);
  dispatch(runner, { type: "select", mode });
  const probed = await probe(runner);
  if (runner.state.mode !== mode) return unchanged();
  const way = probed && (await openedReader(runner)).way;
  if (isAsked && !probed?.failure) await offerToRemember(runner, mode);
  return joined([
    headingOf(runner),
    probed?.model && !probed.failure && `${probed.model} answered a fixed probe in ${probed.wallMs} ms.`,
    way && disclosureOf(way, host),
    mode !== "off" && "It only advises: nothing changes unless you accept an offer.",
    howToKeep(mode, runner),
  ]);
}
