import { type Clock, systemClock } from "@evenhand/jev-client/timing";
import { activityOf } from "../activity/activity.ts";
import type { HostProfile } from "../hosts/host-profile.ts";
import { NEUTRAL_HOST } from "../hosts/neutral.ts";
import { isHighEffort, type Profile, type PromptContext, profileOfModel } from "../model/prompt-context.ts";
import { endsWithQuestion } from "../prompt/replies.ts";
import { briefingOf, editOf } from "./briefing.ts";
import { OFFER_ANSWERS } from "./choices.ts";
import { ledgerLines } from "./commands/explain.ts";
import { switchedByClear } from "./commands/modes.ts";
import { runCommand } from "./commands/run-command.ts";
import { openHistory, restoreHistory } from "./history.ts";
import type { Prompt, Router, RouterPorts } from "./interface.ts";
import { standingChoice } from "./offers.ts";
import { openedReader, probe, readPrompt } from "./read-prompt.ts";
import { applyPreferences, dispatch, draw, linesIn, type Runner, save, savePreferences } from "./runner.ts";
import { isPerson, type RouterSettings, readRouterSettings } from "./settings.ts";
import { INITIAL_STATE } from "./state.ts";
import { describeRefusal, viewOf } from "./wording.ts";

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
  if (!isPerson(sender)) return { origin: "machine" };
  if (isCommand) return { origin: "command" };
  const { ports } = runner;
  const [profile, isPlanOpen, isPlanMode] = await Promise.all([
    profileOf(runner),
    ports.isPlanOpen?.(),
    ports.isPlanMode?.(),
  ]);
  return { origin: "person", profile, isPlanOpen, isPlanMode };
}

function forget(runner: Runner): void {
  const { history } = runner;
  const { state } = history;
  // The reset makes a reading that is still under way drop its answer.
  history.append({ type: "reset" });
  Object.assign(runner, { history: openHistory(runner.host), saved: 0, opened: undefined });
  draw(runner, state);
}

/** Goes on with the host's conversation, or begins one in the start mode. */
async function begin(runner: Runner, isFresh: boolean): Promise<void> {
  const { ports, host, settings } = runner;
  forget(runner);
  const rows = isFresh ? [] : await (async () => ports.history?.read())().catch(() => undefined);
  const found = restoreHistory(host, rows ?? []);
  if (found) {
    Object.assign(runner, found);
    draw(runner, INITIAL_STATE);
  }
  if (found || settings.startMode !== "off") await applyPreferences(runner);
  // An agent can resume a conversation in a headless run.
  const isBarred =
    runner.history.state.mode === "jev" && !ports.isInteractive?.() && !settings.allowHeadlessJev;
  if (isBarred) ports.notify(`A headless run does not resume in jev. See ${host.router.command} router jev.`);
  // The person chose the start mode in their own settings.
  dispatch(
    runner,
    found && !isBarred ? { type: "resumed" } : { type: "select", mode: settings.startMode, isByPerson: true },
  );
}

/** A router for one host. It does nothing until `start`. */
export function createRouter(options: RouterOptions): Router {
  const { ports, host = NEUTRAL_HOST, clock = systemClock } = options;
  const settings = { ...readRouterSettings({}), ...options.settings };
  const runner: Runner = {
    host,
    ports,
    clock,
    settings,
    history: openHistory(host),
    saved: 0,
    saving: Promise.resolve(),
  };
  const isOff = (): boolean => runner.history.state.mode === "off";
  let ready = Promise.resolve();

  /** Prompts wait for the restored state, and not for the reader. */
  async function start(isFresh: boolean): Promise<void> {
    ready = ready.then(() => begin(runner, isFresh));
    await ready;
    // A probe of the host's model would cost a request at every start, and its first reading tells as much.
    await (runner.history.state.mode === "haiku" ? openedReader(runner) : probe(runner));
  }

  return {
    get session() {
      return { state: runner.history.state };
    },
    get ready() {
      return ready;
    },
    get offer() {
      return viewOf(runner.history.state, host.router);
    },
    start: () => start(false),
    clear() {
      const notice = switchedByClear(runner);
      if (notice) ports.notify(notice);
      return start(true);
    },
    configure: (next) => void Object.assign(runner, { settings: next }),
    end: () => save(runner).then(() => forget(runner)),
    save: () => save(runner),
    onCompacted: () => save(runner, true),
    async onPrompt(prompt) {
      await ready;
      if (isOff()) return [];
      try {
        const startedAt = clock.now();
        return linesIn(await readPrompt(runner, prompt.text, await contextOf(runner, prompt), startedAt));
      } catch {
        return linesIn(dispatch(runner, { type: "routing-failed", at: clock.now() }));
      }
    },
    async onToolResult(result) {
      await ready;
      if (isOff()) return [];
      const [profile, projectRoot = ""] = await Promise.all([profileOf(runner), ports.projectRoot?.()]);
      const activity = activityOf(result, { host, projectRoot });
      const effects = dispatch(runner, {
        type: "tool-ran",
        activity,
        profile,
        at: clock.now(),
        edit: editOf(result, activity),
      });
      await runner.saving;
      return linesIn(effects);
    },
    async onModelRequest(...given) {
      const [effort] = given;
      // A model that has no effort setting leaves nothing to offer. With no argument, the level is merely unknown.
      const isHigh = (given.length > 0 && effort === undefined) || isHighEffort(effort);
      // A headless run would end with its turn.
      const canStop = Boolean(ports.stopTurn && ports.isInteractive?.());
      dispatch(runner, {
        type: "effort-observed",
        isHigh,
        level: given.length > 0 ? String(effort) : undefined,
        canStop,
        at: clock.now(),
      });
      return !isOff() && runner.history.state.task.raised && !isHigh ? "high" : undefined;
    },
    onEffortSet: () => void dispatch(runner, { type: "effort-set" }),
    async onTurnEnd(answer) {
      const hasAnswered = answer !== undefined;
      const effects = dispatch(runner, {
        type: "turn-ended",
        hasAnswered,
        hasAsked: hasAnswered && endsWithQuestion(answer),
      });
      for (const line of linesIn(effects)) ports.tellAgent?.(line);
      await save(runner);
      return effects.find((effect) => effect.type === "footnote")?.text;
    },
    async answerOffer(answer) {
      if (!OFFER_ANSWERS.includes(answer))
        throw new TypeError(`answerOffer takes one of: ${OFFER_ANSWERS.join(", ")}.`);
      const effects = dispatch(runner, { type: "answer", answer, isByPerson: true, at: clock.now() });
      for (const line of linesIn(effects)) ports.tellAgent?.(line);
      const topic = effects.find((effect) => effect.type === "answered")?.record.topic;
      if (topic && (answer === "always" || answer === "never"))
        await savePreferences(runner, { offers: { [topic]: standingChoice(runner.history.state, topic) } });
      await save(runner);
    },
    onSubagentStarted: (subagent) => void dispatch(runner, { type: "subagent-started", ...subagent }),
    async requestArchitect(id) {
      const [verdict] = dispatch(runner, {
        type: "architect-requested",
        id,
        profile: await profileOf(runner),
      });
      if (verdict?.type !== "refuse") return undefined;
      if (verdict.reason === "task-limit")
        ports.notify(
          `This task has had its three consultations. Describe a new task, or run ${host.router.command} waive.`,
        );
      return describeRefusal(verdict.reason, host.router);
    },
    briefing: () => (isOff() ? undefined : briefingOf(runner.history.state)),
    finishArchitect: (id, answer) =>
      void dispatch(runner, { type: "architect-finished", id, hasAnswered: Boolean(answer?.trim()) }),
    runCommand: (words, sender) =>
      ready.then(() => runCommand(runner, words, sender, options.version)).finally(() => save(runner)),
    ledger: (columns) => ledgerLines(runner.history.state, host.router, columns),
  };
}
