import { parseMode } from "../../model/mode.ts";
import { canAsk, dispatch, type Runner } from "../runner.ts";
import { isPerson, type Sender } from "../settings.ts";
import { labelOf } from "../wording.ts";
import { ledgerLines, why } from "./explain.ts";
import { describeRouter, howToTurnOn, selectMode } from "./modes.ts";
import { auto, mute, NOT_UNDERSTOOD, ONLY_THE_PERSON, offers } from "./quieten.ts";

const HELP = [
  "on, off: switch the router, for this conversation",
  "router [mode]: choose who reads your messages",
  "why: what was said or left unsaid in this task, and why",
  "ledger: the latest records",
  "auto, auto off: raise the effort by itself where it would be offered",
  "offers: which offers ask you, and which are always or never taken",
  "mute <name>, unmute <name>: silence a route or a hint; with no name, list them",
  "waive: clear an owed review",
  "status, version: the mode, the reader's health and the counts; the version",
];

function help({ host: { router } }: Runner): string {
  const gate =
    router.gateCommand &&
    `The gate, which guards uncommitted work and holds the calls that you would not want, has its own command: ${router.gateCommand} help`;
  return [
    `Usage: ${router.command}, then one of`,
    ...HELP.map((line) => `- ${line}`),
    ...(gate ? ["", gate] : []),
  ].join("\n");
}

async function ledger({ history, ports, host }: Runner, sender: Sender): Promise<string> {
  if (!ports.openLedger || !ports.isInteractive?.() || sender !== "terminal")
    return ledgerLines(history.state, host.router, ports.columns?.()).join("\n");
  await ports.openLedger();
  return "The ledger is open. Esc closes it.";
}

function waive(runner: Runner, sender: Sender): string {
  const { owed } = runner.history.state;
  const [refusal] = dispatch(runner, { type: "waive", isByPerson: isPerson(sender) });
  if (refusal) return ONLY_THE_PERSON;
  return owed.length > 0 ? `Waived the review (${owed.join(", ")}).` : "There is no review to waive.";
}

export async function runCommand(
  runner: Runner,
  args: string,
  sender: Sender,
  version?: string,
): Promise<string> {
  const [verb = "", ...words] = args.trim().toLowerCase().split(/\s+/);
  const {
    history: { state },
    settings: { startMode },
    host,
  } = runner;
  const isOff = state.mode === "off";
  switch (verb) {
    case "router":
      return selectMode(runner, words.join(" "), sender);
    case "on":
      return selectMode(runner, [state.mode, startMode].find((mode) => mode !== "off") ?? "builtin", sender);
    case "auto":
      return auto(runner, words.join(" "), sender);
    case "offers":
      return offers(runner, words, sender);
    case "version":
      return `${[host.router.product, version].filter(Boolean).join(" ")} · Router: ${labelOf(state, host.router)}`;
    case "help":
      return help(runner);
    case "why":
      return isOff ? `The router is off, so it reads nothing. ${howToTurnOn(host)}` : why(state, host);
    case "ledger":
      return ledger(runner, sender);
    case "mute":
    case "unmute":
      return mute(runner, words.join(" "), verb === "mute", sender);
    case "waive":
      return waive(runner, sender);
    default:
      if (parseMode(verb) && words.length === 0) return selectMode(runner, verb, sender);
      if (verb === "" && isOff && canAsk(runner)) return selectMode(runner, "", sender);
      return [
        ...(verb === "" || verb === "status" ? [] : [NOT_UNDERSTOOD]),
        describeRouter(runner),
        `For the commands: ${host.router.command} help`,
      ].join("\n");
  }
}
