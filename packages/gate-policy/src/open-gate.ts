// A gate's methods. Each turns what the host says into events for the runner, and words what comes back.
import { systemClock } from "@evenhand/jev-client/timing";
import { runCommand } from "./commands/run-command.ts";
import { problemOfRules } from "./config/config.ts";
import { type Judged, judgmentStarted, resultOf } from "./gate/judgments.ts";
import { judgeSeen, outcomeOf, type PromptOutcome, personAllowed, promptEvent } from "./gate/prompts.ts";
import type { CallVerdict } from "./gate/protect.ts";
import { type AgentCall, isGuardedIn, pendingCallOf } from "./gate/read-call.ts";
import { createRunner, type Runner } from "./gate/runner.ts";
import { hasChosenJudge, holdOf, type View } from "./gate/view.ts";
import type { Gate, OpenGateOptions } from "./gate.ts";
import { resolveHost } from "./hosts/host.ts";
import { explainHold, explainSubagentHold } from "./judge/explanations.ts";
import { judgeParameters, parseJudgment } from "./judge/judgment.ts";
import { JUDGE_DESCRIPTION } from "./judge/policy.ts";
import { replyToGuest } from "./judge/shared-preflight.ts";
import { judgesPrompts, looksAtCalls, protects } from "./model/words.ts";
import { asId } from "./receipts/receipts.ts";
import { endsInAllowance } from "./receipts/stored-receipts.ts";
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

  /** Closes the gate for a judgment, and holds a guarded call until its turn has a disposition. */
  function checkTurn(now: View, call: AgentCall): CallVerdict | undefined {
    const { config, turn } = now;
    if (call.name === host.judgeTool && typeof parseJudgment(call.input) !== "string")
      send({ type: "judgment-announced", sessionId: now.sessionId, callId: call.id, newTurnId: newId() });
    if (config.mode !== "enforce" || !isGuardedIn(host, call, config.scope)) return undefined;
    if (now.parent?.turn?.isAllowed && turn?.isAllowed === false) {
      send({ type: "person-allowed", sessionId: now.sessionId });
      return checkTurn(view(), call);
    }
    const hold = holdOf(now) ?? (turn?.isUnread && "judgment_running");
    if (!hold) return undefined;
    const [tool, reason] = [asId(call.name), explainHold(host, hold, now)];
    const receipt = { of: "guard", turnId: turn?.id, action: "blocked", tool, hold } as const;
    // The person sees the main agent's blocked calls, but not a subagent's.
    send({
      type: parent ? "subagent-held" : "call-held",
      details: { receipt, notice: explainSubagentHold(host, tool ?? "call") },
    });
    return {
      kind: "block",
      reason: parent ? `${reason} If you lack that tool, stop and report what you meant to do.` : reason,
    };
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
      const needsReview = (): boolean =>
        root.ports.workspace !== undefined || mayMatch(pendingCallOf(host, call), now.rules);
      return (
        checkTurn(now, call) ??
        (protects(now.config.mode) && needsReview() ? { kind: "block", reason: NEEDS_REVIEW } : ALLOW)
      );
    },
    async reviewCall(call, more) {
      let now = view();
      let briefing: PromptOutcome | undefined;
      const { config } = now;
      if (judgesPrompts(config.mode) && now.turn?.awaitsPreflight && isGuardedIn(host, call, config.scope)) {
        // Calls that are made at the same time all wait for the one preflight.
        if (send<unknown>({ type: "change-wanted" })) briefing = await awaitOutcome(now);
        else if (config.mode !== "observe") await runner.preflight();
        if (briefing?.kind === "stop") return { kind: "block", reason: briefing.reason };
        now = view();
      }
      const { rules, turn, sessionId } = now;
      let verdict = checkTurn(now, call);
      if (!verdict && looksAtCalls(config.mode)) {
        const review = {
          ...more,
          call: pendingCallOf(host, call),
          config,
          rules,
          sessionId,
          turnId: turn?.id,
          hasJudge: hasChosenJudge(now),
        };
        verdict = await send<Promise<CallVerdict | undefined>>({ type: "work-proposed", review });
      }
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
