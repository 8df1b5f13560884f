// Turns each of a host's calls into an event.
import { type Clock, systemClock } from "@evenhand/jev-client/timing";
import { activityOf, type ToolResult } from "../activity/activity.ts";
import { type HostProfile, nameIn } from "../hosts/host-profile.ts";
import { NEUTRAL_HOST } from "../hosts/neutral.ts";
import { isHighEffort, type Profile, type PromptContext, profileOfModel } from "../model/prompt-context.ts";
import { endsWithQuestion } from "../prompt/replies.ts";
import { briefingOf, editOf } from "./briefing.ts";
import { OFFER_ANSWERS } from "./choices.ts";
import { ledgerLines } from "./commands/explain.ts";
import { runCommand } from "./commands/run-command.ts";
import { restoreHistory, UNBEGUN } from "./history.ts";
import type { Prompt, Router, RouterPorts } from "./interface.ts";
import { messageEvent } from "./messages.ts";
import { dispatch, enter, openedReader, prefer, probe, type Runner, save } from "./runner.ts";
import { DEFAULT_SETTINGS, type RouterSettings } from "./settings.ts";
import { viewOf } from "./wording.ts";

/** How to make a router. */
export interface RouterOptions {
  readonly ports: RouterPorts;
  /** Default `NEUTRAL_HOST`. */
  readonly host?: HostProfile;
  /** Such as `{ startMode: "builtin" }`, or what `readRouterSettings` gave. By default the router starts off. */
  readonly settings?: Partial<RouterSettings>;
  /** The adapter's version, for the `version` command. */
  readonly version?: string;
  readonly clock?: Clock;
}

async function profileOf({ settings, ports }: Runner): Promise<Profile> {
  if (settings.profile) return settings.profile;
  const main = (await ports.mainModel?.()) ?? "";
  if (!ports.architectModel) return profileOfModel(main);
  return main === (await ports.architectModel()) ? "OPUS_LED" : "SONNET_LED";
}

async function contextOf(runner: Runner, { sender, isCommand }: Prompt): Promise<PromptContext> {
  if (sender === "other") return { origin: "machine" };
  if (isCommand) return { origin: "command" };
  const { ports } = runner;
  const [profile, isPlanOpen, isPlanMode] = await Promise.all([
    profileOf(runner),
    ports.isPlanOpen?.(),
    ports.isPlanMode?.(),
  ]);
  return { origin: "person", profile, isPlanOpen, isPlanMode };
}

async function onPrompt(runner: Runner, prompt: Prompt): Promise<string[]> {
  const { clock, ports, host } = runner;
  const startedAt = clock.now();
  try {
    const context = await contextOf(runner, prompt);
    const event = messageEvent(runner.state, prompt.text, context, host, startedAt);
    const { lines, reading } = dispatch(
      runner,
      { ...event, isAttended: ports.isInteractive?.() },
      prompt.text,
    );
    return lines.concat((await reading) ?? []);
  } catch {
    return dispatch(runner, { type: "routing-failed" }).lines;
  }
}

async function onToolResult(runner: Runner, result: ToolResult): Promise<string[]> {
  const { ports, host } = runner;
  const [profile, projectRoot = ""] = await Promise.all([profileOf(runner), ports.projectRoot?.()]);
  const activity = activityOf(result, { host, projectRoot });
  const edit = editOf(result, activity);
  const { lines } = dispatch(runner, { type: "tool-ran", activity, profile, edit });
  await runner.saving;
  return lines;
}

function open(runner: Runner, { state, lastId } = UNBEGUN): void {
  Object.assign(runner, { lastId, unsaved: [], opened: undefined });
  enter(runner, state);
}

/** Goes on with the host's conversation, or begins one in the start mode. */
async function begin(runner: Runner, isFresh: boolean): Promise<void> {
  const { ports, host, settings } = runner;
  const readRows = async (): Promise<readonly unknown[] | undefined> => ports.history?.read();
  open(runner);
  const rows = isFresh ? undefined : await readRows().catch(() => undefined);
  const found = rows && restoreHistory(rows, host);
  if (!found && settings.startMode === "off") return;
  open(runner, found);
  if (found?.lost) dispatch(runner, found.lost);
  await prefer(runner);
  // An agent can resume a conversation in a headless run.
  const isBarred = runner.state.mode === "jev" && !ports.isInteractive?.() && !settings.allowHeadlessJev;
  if (isBarred) ports.notify(`A headless run does not resume in jev. See ${host.router.command} router jev.`);
  dispatch(runner, found && !isBarred ? { type: "resumed" } : { type: "select", mode: settings.startMode });
}

/** The start mode may send prompts out, which the person had just stopped. */
function tellOfClear({ state: { mode }, settings: { startMode }, host: { router }, ports }: Runner): void {
  if (mode === startMode) return;
  const { command, startFresh = "A new conversation" } = router;
  const back = `${command} router ${nameIn(router, mode)}`;
  ports.notify(
    startMode === "off"
      ? `${startFresh} turned the router off, which is its start mode. Turn it on again with ${back}.`
      : `${startFresh} put the router in ${nameIn(router, startMode)}, which is its start mode. Go back with ${back}.`,
  );
}

/** A router for one host. It does nothing until `start`. */
export function createRouter(options: RouterOptions): Router {
  const { ports, host = NEUTRAL_HOST, clock = systemClock } = options;
  const settings = { ...DEFAULT_SETTINGS, ...options.settings };
  let ready = Promise.resolve();
  const runner: Runner = { host, ports, clock, settings, ...UNBEGUN, unsaved: [], saving: ready };
  const isOff = (): boolean => runner.state.mode === "off";

  /** Prompts wait for the restored state, and not for the reader. */
  async function start(isFresh: boolean): Promise<void> {
    ready = ready.then(() => begin(runner, isFresh));
    await ready;
    // A probe of the host's model would cost a request at every start, and its first reading tells as much.
    await (runner.state.mode === "haiku" ? openedReader(runner) : probe(runner));
  }

  return {
    get session() {
      return { state: runner.state };
    },
    get ready() {
      return ready;
    },
    get offer() {
      return viewOf(runner.state, host.router);
    },
    start: () => start(false),
    clear() {
      tellOfClear(runner);
      return start(true);
    },
    configure(next) {
      runner.settings = next;
    },
    end: () => save(runner).then(() => open(runner)),
    save: () => save(runner),
    onCompacted: () => save(runner, true),
    onPrompt: (prompt) => ready.then(() => (isOff() ? [] : onPrompt(runner, prompt))),
    // Advice is never worth a lost result.
    onToolResult: (result) => ready.then(() => (isOff() ? [] : onToolResult(runner, result).catch(() => []))),
    async onModelRequest(...given) {
      if (isOff()) return undefined;
      const [effort] = given;
      const level = given.length > 0 ? String(effort) : undefined;
      // A model that has no effort setting leaves nothing to offer. With no argument, the level is merely unknown.
      const isHigh = level === "undefined" || isHighEffort(effort);
      // A headless run would end with its turn.
      const canStop = ports.stopTurn && ports.isInteractive?.();
      dispatch(runner, { type: "effort-observed", isHigh, level, canStop });
      return runner.state.task.raised && !isHigh ? "high" : undefined;
    },
    onEffortSet: () => void dispatch(runner, { type: "effort-set" }),
    async onTurnEnd(answer) {
      if (isOff()) return undefined;
      const hasAnswered = answer !== undefined;
      const hasAsked = hasAnswered && endsWithQuestion(answer);
      const { reply } = dispatch(runner, { type: "turn-ended", hasAnswered, hasAsked });
      await save(runner);
      return reply;
    },
    async answerOffer(answer) {
      if (!OFFER_ANSWERS.includes(answer))
        throw new TypeError(`answerOffer takes one of: ${OFFER_ANSWERS.join(", ")}.`);
      dispatch(runner, { type: "answer", answer, isAttended: ports.isInteractive?.() });
      await save(runner);
    },
    onSubagentStarted: (subagent) => void dispatch(runner, { type: "subagent-started", ...subagent }),
    requestArchitect: async (id) =>
      dispatch(runner, { type: "architect-requested", id, profile: await profileOf(runner) }).reply,
    briefing: () => (isOff() ? undefined : briefingOf(runner.state)),
    finishArchitect: (id, answer) =>
      void dispatch(runner, { type: "architect-finished", id, hasAnswered: Boolean(answer?.trim()) }),
    runCommand: (words, sender) =>
      ready.then(() => runCommand(runner, words, sender, options.version)).finally(() => save(runner)),
    ledger: (columns) => ledgerLines(runner.state, host.router, columns),
  };
}
