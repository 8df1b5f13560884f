// The words that the command takes, for its help and for a host that completes them.
import { type HostProfile, type HostWording, nameIn } from "../../hosts/host-profile.ts";
import type { Mode } from "../../model/mode.ts";
import { ROUTES } from "../../model/route.ts";
import { choicesFor, HINTS, TOPICS } from "../choices.ts";
import { OCCASIONS } from "../wording.ts";

const VERBS = {
  on: "turn the router on, for this conversation",
  off: "turn it off",
  router: "choose who reads your messages",
  why: "what was said or left unsaid in this task, and why",
  ledger: "the latest records",
  auto: "raise the effort by itself where it would be offered; auto off undoes that",
  offers: "which offers ask you, and which are always or never taken",
  mute: "silence a route or a hint; with no name, list them",
  unmute: "undo that",
  waive: "clear an owed review",
  status: "the mode, the reader's health and the counts",
  version: "the plugin's version",
  help: "these commands",
};

export const MUTABLE_ROUTES = ROUTES.filter((route) => route !== "direct");

export const meanings = ({ smallModel }: HostWording): Record<Mode, string> => ({
  off: "nothing is read, tracked or said",
  builtin:
    "a small word model in the plugin, which speaks only when it is sure. No key, and nothing leaves this machine",
  nobodywho: "your own local model, through the `decision` program",
  jev: "TypeSafe Jev with a key, or your own server, such as a chat model. It is sent 400 characters of a message",
  haiku: `${smallModel}, on your login, in the background. It is sent 400 characters of the messages that may need advice`,
});

export function help({ command, gateCommand }: HostWording): string {
  const verbs = Object.entries(VERBS).map(([verb, meaning]) => `\n- ${verb}: ${meaning}`);
  const gate = `\n\nThe gate, which guards uncommitted work and holds the calls that you would not want, has its own command: ${gateCommand} help`;
  return `Usage: ${command}, then one of${verbs.join("")}${gateCommand ? gate : ""}`;
}

/** What may follow the words that have been typed after the router's command. */
export function completeRouterCommand(
  typed: string,
  host: HostProfile,
): { value: string; label: string; description?: string }[] {
  const bare = (words: readonly string[]) => Object.fromEntries(words.map((word) => [word, undefined]));
  const mutable = bare([...MUTABLE_ROUTES, ...HINTS]);
  const next = new Map<string, Readonly<Record<string, string | undefined>>>([
    ["", VERBS],
    ["router ", meanings(host.router)],
    ["auto ", bare(["off"])],
    ["mute ", mutable],
    ["unmute ", mutable],
    ["offers ", OCCASIONS],
    ...TOPICS.map((topic) => [`offers ${topic} `, bare(choicesFor(topic))] as const),
  ]);
  const before = typed.slice(0, typed.lastIndexOf(" ") + 1);
  return Object.entries(next.get(before) ?? {}).flatMap(([word, description]) => {
    const label = nameIn(host.router, word);
    return (before + label).startsWith(typed) ? { value: before + label, label, description } : [];
  });
}
