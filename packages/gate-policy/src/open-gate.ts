import { systemClock, withDeadline } from "@evenhand/jev-client/timing";
import { runCommand } from "./commands/run-command.ts";
import { statusLine } from "./commands/status-line.ts";
import { type LoadedConfig, problemOfRules, withRulesChecked } from "./config/config.ts";
import { allow, checkCall, reviewCall } from "./gate/calls.ts";
import { isGuardedIn } from "./gate/guarded-calls.ts";
import { beginPrompt, sharePreflight } from "./gate/prompts.ts";
import { runJudgment } from "./gate/run-judgment.ts";
import { createRuntime, type Runtime } from "./gate/runtime.ts";
import { openShared } from "./gate/shared.ts";
import type { Gate, OpenGateOptions } from "./gate.ts";
import { resolveHost } from "./hosts/resolve-host.ts";
import { JUDGE_PARAMETERS } from "./judge/parameters.ts";
import { JUDGE_DESCRIPTION } from "./judge/policy.ts";
import { judgesPrompts } from "./model/words.ts";
import { endsInAllowance } from "./receipts/stored-receipts.ts";

/** A host may give a plugin as little as 2 s to shut down. */
const FLUSH_MS = 1500;

/** How a subagent's gate reaches the inside of its parent's. */
const runtimes = new WeakMap<Gate, Runtime>();

/** Opens the gate of one agent. It sends and reads nothing yet. Throws for a bad rule, or a damaged `saved`. */
export function openGate(options: OpenGateOptions): Gate {
  const { ports, clock = systemClock } = options;
  const parent = options.parent && runtimes.get(options.parent);
  const host = resolveHost(options.profile);
  const shared = parent?.shared ?? openShared(ports, clock);
  const rules = options.rules ?? parent?.rules ?? [];
  const sessionId = (): string => ports.sessionId?.() ?? "main";
  const problem = problemOfRules(rules.filter((rule) => !("question" in rule)));
  if (problem) throw new TypeError(problem);
  const loadConfig = (): LoadedConfig => withRulesChecked(ports.loadConfig());
  const parts = { host, ports, shared, parent, rules, clock, loadConfig, sessionId };
  const runtime = createRuntime(parts, options.saved);

  function changeSession(): void {
    runtime.dispatch({ type: "session-changed" });
    if (!parent) shared.resetGuards();
  }

  const gate: Gate = {
    get state() {
      return runtime.state;
    },
    judgeTool: { name: host.judgeTool, description: JUDGE_DESCRIPTION, parameters: JUDGE_PARAMETERS },
    beginPrompt: (prompt, more) => beginPrompt(runtime, prompt, more),
    sharePreflight: (prompt, request, more) => sharePreflight(runtime, prompt, request, more),
    modelCalled: () => void runtime.dispatch({ type: "model-called" }),
    reviewCall: (call, more) => reviewCall(runtime, call, more),
    checkCall: (call) => checkCall(runtime, call),
    callFinished: (id) => shared.guards.finished(id),
    guards: (call, scope) => isGuardedIn(host, call, scope),
    judge: (input, call) => runJudgment(runtime, input, call),
    allow: () => allow(runtime),
    runCommand: (args, commandPorts) => runCommand(runtime, args, commandPorts),
    statusLine: () => statusLine(runtime),
    endRun({ willContinue = false } = {}) {
      runtime.dispatch({ type: "run-ended", willContinue });
      const work = !parent && shared.guards.endTurn();
      if (work) ports.keepWork?.(work);
    },
    changeSession,
    async resume(entries, work) {
      if (!parent && work) shared.resetGuards(work);
      if (endsInAllowance(entries)) runtime.dispatch({ type: "person-allowed", sessionId: sessionId() });
      const { config, problem } = runtime.loadConfig();
      if (judgesPrompts(config.mode) && !problem) await shared.judgeFor(config).whyUnready();
    },
    async shutDown() {
      // Running out of time is no fault: what is left is cancelled next.
      await withDeadline({ timeoutMs: FLUSH_MS, clock }, () => runtime.background).catch(() => {});
      changeSession();
      if (!parent) shared.close();
    },
    save: runtime.save,
  };
  runtimes.set(gate, runtime);
  return gate;
}
