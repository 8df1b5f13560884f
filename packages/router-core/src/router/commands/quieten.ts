import { nameIn } from "../../hosts/names.ts";
import { ROUTES } from "../../model/route.ts";
import { choicesFor, HINTS, type Preferences, type StandingChoice, TOPICS, type Topic } from "../choices.ts";
import { standingChoice } from "../offers.ts";
import { applyPreferences, dispatch, type Runner, savePreferences } from "../runner.ts";
import { isPerson, type Sender } from "../settings.ts";
import { OCCASIONS } from "../wording.ts";

export const ONLY_THE_PERSON = "Only the person can do that.";
/** It does not quote the words, which may be anything that was pasted. */
export const NOT_UNDERSTOOD = "That was not understood, so nothing changed.";
const MUTABLE_ROUTES = ROUTES.filter((route) => route !== "direct");

/** An agent can start a headless run, so what is chosen in one stays in it. */
async function keep(runner: Runner, change: Preferences, sender: Sender): Promise<string> {
  const isKept = sender !== "headless" && (await savePreferences(runner, change));
  return isKept ? "from now on" : "for this session";
}

export async function mute(runner: Runner, word: string, isMuted: boolean, sender: Sender): Promise<string> {
  const shown = (name: string): string => nameIn(runner.host.router, name);
  const route = MUTABLE_ROUTES.find((name) => name === word || shown(name) === word);
  const hint = HINTS.find((name) => name === word);
  if (!isPerson(sender)) return ONLY_THE_PERSON;
  if (route) {
    dispatch(runner, { type: "mute", route, isMuted, isByPerson: true });
    return `${shown(route)} is ${isMuted ? "muted for this session" : "no longer muted"}.`;
  }
  if (!hint) {
    const names = `Name a route: ${MUTABLE_ROUTES.map(shown).join(", ")}. Or a hint: ${HINTS.join(", ")}.`;
    return word ? `${NOT_UNDERSTOOD} ${names}` : names;
  }
  dispatch(runner, { type: "mute-hint", hint, isMuted, isByPerson: true });
  return `${hint} is ${isMuted ? "muted" : "on"} ${await keep(runner, { mutedHints: { [hint]: isMuted } }, sender)}.`;
}

function describeStanding(topic: Topic, choice: StandingChoice): string {
  const always = topic === "review" || choice === "review" ? "always a review" : "always more effort";
  return choice === "ask" || choice === "never" ? choice : always;
}

export async function offers(runner: Runner, words: readonly string[], sender: Sender): Promise<string> {
  const topic = TOPICS.find((name) => name === words[0]);
  const choice = topic && choicesFor(topic).find((name) => name === words.slice(1).join(" "));
  if (!topic || !choice) {
    if (runner.history.state.mode === "off") await applyPreferences(runner);
    const now = (each: Topic): string => describeStanding(each, standingChoice(runner.history.state, each));
    return [
      ...(words.length > 0 ? [NOT_UNDERSTOOD] : []),
      ...TOPICS.map((each) => `${each}, offered ${OCCASIONS[each]}: ${now(each)}`),
      `Usage: ${runner.host.router.command} offers ${TOPICS.join("|")} ${choicesFor("effort").join("|")}, or offers stuck review`,
    ].join("\n");
  }
  if (!isPerson(sender)) return ONLY_THE_PERSON;
  dispatch(runner, { type: "stand", topic, choice, isByPerson: true });
  return `The offer ${OCCASIONS[topic]}: ${describeStanding(topic, choice)}, ${await keep(runner, { offers: { [topic]: choice } }, sender)}.`;
}

/** `auto` and `auto off`: whether the effort rises by itself wherever it would be offered. */
export async function auto(runner: Runner, word: string, sender: Sender): Promise<string> {
  const { command } = runner.host.router;
  if (!["", "on", "off"].includes(word)) return `${NOT_UNDERSTOOD}\nUsage: ${command} auto [off]`;
  if (!isPerson(sender)) return ONLY_THE_PERSON;
  if (runner.history.state.mode === "off") await applyPreferences(runner);
  const choice = word === "off" ? "ask" : "always";
  const isStuckAuto = standingChoice(runner.history.state, "stuck") === "always";
  const topics: Topic[] = isStuckAuto ? ["effort", "stuck"] : ["effort"];
  for (const topic of topics) dispatch(runner, { type: "stand", topic, choice, isByPerson: true });
  const lasting = await keep(
    runner,
    { offers: Object.fromEntries(topics.map((topic) => [topic, choice])) },
    sender,
  );
  return choice === "ask"
    ? `More effort is offered and not taken, ${lasting}.`
    : `The effort rises by itself on a hard bug, a complaint or a stuck task, ${lasting}. A prompt now waits for its reading, a few seconds at most. To undo: ${command} auto off`;
}
