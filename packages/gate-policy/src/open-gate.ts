// A gate's methods. Each turns what the host says into events for the runner, and words what comes back.
import { systemClock } from "@evenhand/jev-client/timing";
import { runCommand } from "./commands/run-command.ts";
import { problemOfRules } from "./config/config.ts";
import { awaitsPreflight, checkTurn } from "./gate/calls.ts";
import type { CallVerdict } from "./gate/events.ts";
import { type Judged, judgmentStarted, resultOf } from "./gate/judgments.ts";
import { judgeSeen, outcomeOf, type PromptOutcome, personAllowed, promptEvent } from "./gate/prompts.ts";
import { type AgentCall, isGuardedIn, pendingCallOf } from "./gate/read-call.ts";
import { createRunner, type Runner } from "./gate/runner.ts";
import { hasChosenJudge, type View } from "./gate/view.ts";
import type { Gate, OpenGateOptions } from "./gate.ts";
import { resolveHost } from "./hosts/host.ts";
import { judgeParameters } from "./judge/judgment.ts";
import { JUDGE_DESCRIPTION } from "./judge/policy.ts";
import { replyToGuest } from "./judge/shared-preflight.ts";
import { judgesPrompts, protects } from "./model/words.ts";
import { endsInAllowance } from "./receipts/receipts.ts";
import { mayMatch } from "./rules/inspect.ts";

const ALLOW: CallVerdict = { kind: "allow" };
const NEEDS_REVIEW =
  "Jev Gate blocked this call: it may break a rule or lose work, and only the gate's reviewCall can tell.";

/** How a subagent's gate reaches the inside of its parent's. */
const runners = new WeakMap<Gate, Runner>();
const newId = (): string => crypto.randomUUID();

/** Opens the gate of one agent. It sends and reads nothing yet. Throws for a bad rule, or a damaged `saved`. */
export function openGate(options: OpenGateOptions): Gate {
  const { ports, profile, name, clock = systemClock } = options;
  const parent = options.parent && runners.get(options.parent);
  const host = parent && !profile ? parent.host : resolveHost(profile);
  const rules = options.rules ?? parent?.rules ?? [];
  const problem = problemOfRules(rules.filter((rule) => !("question" in rule)));
  if (problem) throw new TypeError(problem);
  const runner = createRunner({ host, ports, clock, rules, parent, name }, options.saved);
  const { history, root, send, view, sessionId, judgeFor, digest } = runner;

  /** False if the prompt belongs to the turn that is under way. */
  function openTurn(now: View, prompt: string, more: Parameters<typeof promptEvent>[2]): boolean {
    const turnId = newId();
    const event = promptEvent(now, prompt, more, { turnId, digest });
    if (event) send(event);
    return history.state.turn?.id === turnId;
  }

  async function awaitOutcome({ config, problem }: View, more = {}): Promise<PromptOutcome> {
    const isObserved = config.mode === "observe";
    const preflight = isObserved ? undefined : await runner.preflight();
    const now = { ...view(), config, problem };
    const takeNews = (): string | undefined =>
      isObserved && ports.notify ? undefined : root.send(judgeSeen(now, judgeFor(config)));
    const outcome = outcomeOf(now, preflight, more, takeNews);
    // A shared preflight has kept its turn until now.
    if (outcome.kind === "stop" && preflight?.receipt?.sharedPreflight)
      send({ type: "run-ended", willContinue: false });
    return outcome;
  }

  function holdForTurn(now: View, call: AgentCall): CallVerdict | undefined {
    const { events, reason } = checkTurn(now, call, newId());
    for (const event of events) send(event);
    return reason ? { kind: "block", reason } : undefined;
  }

  const gate: Gate = {
    get state() {
      return history.state;
    },
    judgeTool: { name: host.judgeTool, description: JUDGE_DESCRIPTION, parameters: judgeParameters() },
    async beginPrompt(prompt, more = {}) {
      const now = view();
      openTurn(now, prompt, more);
      return more.isDeferred ? { kind: "proceed" } : awaitOutcome(now, more);
    },
    async sharePreflight(prompt, guest, more) {
      const now = view();
      const judge = judgeFor(now.config);
      // A general model has no probabilities to give, and its picks must not pass for a System One answer.
      if (judge.isGeneral || !openTurn(now, prompt, { ...more, guest })) return undefined;
      const { failure, result } = (await runner.preflight()) ?? {};
      if (!failure) return result && replyToGuest(result, judge.provider);
      throw Object.assign(new Error(`The shared preflight got no answer (${failure.code}).`), {
        code: failure.code,
      });
    },
    modelCalled: () => send({ type: "model-called" }),
    checkCall(call) {
      const now = view();
      const needsReview =
        protects(now.config.mode) && (root.ports.workspace || mayMatch(pendingCallOf(host, call), now.rules));
      return holdForTurn(now, call) ?? (needsReview ? { kind: "block", reason: NEEDS_REVIEW } : ALLOW);
    },
    async reviewCall(call, more) {
      let now = view();
      let briefing: PromptOutcome | undefined;
      if (awaitsPreflight(now, call)) {
        // Calls that are made at the same time all wait for the one preflight.
        if (send<unknown>({ type: "change-wanted" })) briefing = await awaitOutcome(now);
        else if (now.config.mode !== "observe") await runner.preflight();
        if (briefing?.kind === "stop") return { kind: "block", reason: briefing.reason };
        now = view();
      }
      const review = { ...now, ...more, call: pendingCallOf(host, call), hasJudge: hasChosenJudge(now) };
      const verdict =
        holdForTurn(now, call) ??
        (await send<Promise<CallVerdict | undefined>>({ type: "work-proposed", review }));
      return { ...(verdict ?? ALLOW), ...(briefing && { briefing }) };
    },
    callFinished: (id) => void root.send({ type: "work-ended", id, at: clock.now() }),
    guards: (call, scope) => isGuardedIn(host, call, scope),
    async judge(input, call = {}) {
      const event = judgmentStarted(view(), input, call, { newId, digest });
      if (typeof event === "string") return { isError: true, text: event };
      const judged = await send<Promise<Judged>>(event);
      return resultOf(view(), judged);
    },
    allow() {
      send(personAllowed(view()));
      return view().turn ? "this-turn" : "next-turn";
    },
    runCommand: (args, commandPorts) =>
      runCommand(runner, args, commandPorts).finally(() => ports.showStatus?.(gate.statusLine())),
    statusLine: runner.statusLine,
    endRun({ willContinue = false } = {}) {
      send({ type: "run-ended", willContinue });
      send({ type: "work-ended", at: clock.now() });
    },
    changeSession: () => send({ type: "session-changed" }),
    async resume(entries, rows) {
      if (rows) send({ type: "work-restored", rows });
      if (endsInAllowance(entries)) send({ type: "person-allowed", sessionId: sessionId() });
      const { config, problem } = view();
      if (judgesPrompts(config.mode) && !problem) await judgeFor(config).whyUnready();
      ports.showStatus?.(gate.statusLine());
    },
    async shutDown() {
      await runner.flush();
      gate.changeSession();
      if (!parent) runner.close();
    },
    save: () => history.save(),
  };
  runners.set(gate, runner);
  return gate;
}
