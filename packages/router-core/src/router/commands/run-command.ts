import { nameIn } from "../../hosts/host-profile.ts";
import { parseMode } from "../../model/mode.ts";
import { choicesFor, HINTS, type Preferences, type StandingChoice, TOPICS, type Topic } from "../choices.ts";
import { dispatch, prefer, type Runner, remember } from "../runner.ts";
import type { Sender } from "../settings.ts";
import { labelOf, OCCASIONS } from "../wording.ts";
import { joined, ledgerLines, why } from "./explain.ts";
import { help, MUTABLE_ROUTES } from "./help.ts";
import { describeRouter, NOT_UNDERSTOOD, selectMode } from "./modes.ts";

/** Makes a standing choice, and says how long it lasts. An agent can start a headless run, so its choices stay in it. */
async function choose(runner: Runner, choices: Preferences, sender: Sender): Promise<string> {
  await prefer(runner, choices);
  return sender !== "headless" && (await remember(runner, choices)) ? "from now on" : "for this session";
}

async function mute(runner: Runner, word: string, isMuted: boolean, sender: Sender): Promise<string> {
  const shown = (name: string): string => nameIn(runner.host.router, name);
  const route = MUTABLE_ROUTES.find((name) => name === word || shown(name) === word);
  if (route) {
    dispatch(runner, { type: "mute", route, isMuted });
    return `${shown(route)} is ${isMuted ? "muted for this session" : "no longer muted"}.`;
  }
  if (HINTS.some((hint) => hint === word))
    return `${word} is ${isMuted ? "muted" : "on"} ${await choose(runner, { mutedHints: { [word]: isMuted } }, sender)}.`;
  const names = `Name a route: ${MUTABLE_ROUTES.map(shown).join(", ")}. Or a hint: ${HINTS.join(", ")}.`;
  return joined([word && NOT_UNDERSTOOD, names], " ");
}

function describeStanding(topic: Topic, choice: StandingChoice = "ask"): string {
  if (choice === "ask" || choice === "never") return choice;
  return topic === "review" || choice === "review" ? "always a review" : "always more effort";
}

async function offers(runner: Runner, words: string, sender: Sender): Promise<string> {
  for (const topic of TOPICS) {
    const choice = choicesFor(topic).find((each) => words === `${topic} ${each}`);
    if (choice)
      return `The offer ${OCCASIONS[topic]}: ${describeStanding(topic, choice)}, ${await choose(runner, { offers: { [topic]: choice } }, sender)}.`;
  }
  if (runner.state.mode === "off") await prefer(runner);
  const { state, host } = runner;
  return joined([
    words && NOT_UNDERSTOOD,
    ...TOPICS.map(
      (topic) => `${topic}, offered ${OCCASIONS[topic]}: ${describeStanding(topic, state.standing[topic])}`,
    ),
    `Usage: ${host.router.command} offers effort|review|stuck ask|always|never, or offers stuck review`,
  ]);
}

/** `auto` and `auto off`: whether the effort rises by itself wherever it would be offered. */
async function auto(runner: Runner, word: string, sender: Sender): Promise<string> {
  const { command } = runner.host.router;
  if (!["", "on", "off"].includes(word)) return `${NOT_UNDERSTOOD}\nUsage: ${command} auto [off]`;
  if (runner.state.mode === "off") await prefer(runner);
  const effort: StandingChoice = word === "off" ? "ask" : "always";
  const offers = { effort, ...(runner.state.standing.stuck === "always" && { stuck: effort }) };
  const lasting = await choose(runner, { offers }, sender);
  return effort === "ask"
    ? `More effort is offered and not taken, ${lasting}.`
    : `The effort rises by itself on a hard bug, a complaint or a stuck task, ${lasting}. A prompt now waits for its reading, a few seconds at most. To undo: ${command} auto off`;
}

export async function runCommand(
  runner: Runner,
  args: string,
  sender: Sender,
  version?: string,
): Promise<string> {
  const [verb = "", ...rest] = args.trim().toLowerCase().split(/\s+/);
  const words = rest.join(" ");
  const { state, settings, ports, host } = runner;
  const { product, command } = host.router;
  const isOff = state.mode === "off";
  const isChange = ["auto", "mute", "unmute", "waive"].includes(verb) || (verb === "offers" && words);
  if (isChange && sender === "other") return "Only the person can do that.";
  switch (verb) {
    case "router":
      return selectMode(runner, words, sender);
    case "on":
      return selectMode(
        runner,
        [state.mode, settings.startMode].find((mode) => mode !== "off") ?? "builtin",
        sender,
      );
    case "auto":
      return auto(runner, words, sender);
    case "offers":
      return offers(runner, words, sender);
    case "mute":
    case "unmute":
      return mute(runner, words, verb === "mute", sender);
    case "waive":
      dispatch(runner, { type: "waive" });
      return state.owed.length > 0
        ? `Waived the review (${state.owed.join(", ")}).`
        : "There is no review to waive.";
    case "why":
      return isOff
        ? `The router is off, so it reads nothing. Turn it on with ${command} on.`
        : why(state, host);
    case "ledger":
      if (!ports.openLedger || !ports.isInteractive?.() || sender !== "terminal")
        return joined(ledgerLines(state, host.router, ports.columns?.()));
      await ports.openLedger();
      return "The ledger is open. Esc closes it.";
    case "version":
      return `${joined([product, version], " ")} · Router: ${labelOf(state, host.router)}`;
    case "help":
      return help(host.router);
    default: {
      const isFirstUse = !verb && isOff && ports.choose && ports.isInteractive?.();
      if (isFirstUse || (parseMode(verb) && !words)) return selectMode(runner, verb, sender);
      const isStray = verb && verb !== "status";
      return joined([isStray && NOT_UNDERSTOOD, describeRouter(runner), `For the commands: ${command} help`]);
    }
  }
}
