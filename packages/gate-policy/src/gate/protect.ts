// What `protect` does, alone or within `enforce`: look at the call itself, and ask the person about what is found.
import { isJevError, type Judge } from "@evenhand/jev-client";
import type { GateConfig } from "../config/config.ts";
import { judgesPrompts } from "../model/words.ts";
import { asId, type ReceiptOf } from "../receipts/receipts.ts";
import type { Finding } from "../rules/finding.ts";
import type { CodeRule, PendingCall, Rule } from "../rules/rule.ts";
import { type AgentCall, pendingCallOf } from "./pending-call.ts";
import { inBackground, type Runtime } from "./runtime.ts";

/** Whether a tool call may run. A `reason` is for the agent and the person alike. */
export type CallVerdict =
  | { readonly kind: "allow" }
  | {
      readonly kind: "block";
      readonly reason: string;
      /** The person may let this call run, but there was nobody to ask. */
      readonly needsPerson?: true;
    };

/** What `reviewCall` takes beside the call. */
export interface ReviewOptions {
  /** Shows the person the question. Resolves to their answer, or to undefined if nobody can be asked. */
  ask?(question: string): Promise<boolean | undefined>;
  readonly signal?: AbortSignal | undefined;
}

export const protects = ({ mode }: GateConfig): boolean => mode === "protect" || mode === "enforce";
const looks = (config: GateConfig): boolean => protects(config) || config.mode === "observe";

export const rulesOf = ({ rules }: Runtime, config: GateConfig): (Rule | CodeRule)[] => [
  ...(config.rules ?? []),
  ...rules,
];

/** A mode that sends every prompt to the default judge has chosen it. In `protect`, a key that lies about has not. */
export const hasChosenJudge = ({ ports }: Runtime, { mode, provider, baseUrl }: GateConfig): boolean =>
  ports.judge !== undefined || (provider !== "none" && Boolean(provider || baseUrl || judgesPrompts(mode)));

/** Notes whose the uncommitted work is. The prompt does not wait for it. */
export function beginProtecting({ shared: { guards }, ports }: Runtime, config: GateConfig): void {
  if (!looks(config)) return;
  guards.beginTurn();
  guards.projectRules().then(({ problems }) => {
    if (problems.length > 0)
      ports.notify?.(`Jev Gate: the project's rules are damaged: ${problems.join("; ")}`, "warning");
  });
}

export const mayHold = (runtime: Runtime, call: AgentCall, config: GateConfig): boolean =>
  protects(config) &&
  runtime.shared.guards.mayHold(pendingCallOf(runtime.host, call), rulesOf(runtime, config));

function findIn(
  runtime: Runtime,
  call: PendingCall,
  config: GateConfig,
  signal?: AbortSignal,
  onJudge?: () => void,
) {
  const judge: Judge = {
    ask(request) {
      onJudge?.();
      return runtime.shared.judgeFor(config).ask(request);
    },
  };
  return runtime.shared.guards.check(call, {
    rules: rulesOf(runtime, config),
    judge: hasChosenJudge(runtime, config) ? judge : undefined,
    passesOn: (error) => config.fallback === "continue" && isJevError(error) && error.blame === "service",
    threshold: config.threshold,
    signal,
  });
}

/** Gives the function that records what came of the call's findings, in the turn and the session of the call. */
function recorderFor(runtime: Runtime, { tool }: PendingCall) {
  const [turnId, sessionId] = [runtime.turn?.id, runtime.sessionId()];
  return (action: ReceiptOf<"guard">["action"], found: readonly Finding[]): void => {
    const findings = found.map(({ code, files }) => (files === undefined ? { code } : { code, files }));
    if (findings.length > 0)
      runtime.record("guard", { turnId, action, tool: asId(tool), findings }, sessionId);
  };
}

/** The tree is looked at before the call runs, but the call does not wait for a judge. */
function observe(runtime: Runtime, call: PendingCall, config: GateConfig): Promise<unknown> {
  const record = recorderFor(runtime, call);
  return new Promise<void>((goOn) => {
    const recording = findIn(runtime, call, config, undefined, goOn).then((found) =>
      record(found.some(({ holds }) => holds) ? "would_ask" : "passed_unjudged", found),
    );
    inBackground(runtime, recording.finally(goOn));
  });
}

async function decide(
  runtime: Runtime,
  call: PendingCall,
  config: GateConfig,
  { ask, signal }: ReviewOptions,
): Promise<CallVerdict> {
  const record = recorderFor(runtime, call);
  const found = await findIn(runtime, call, config, signal);
  const holding = found.filter(({ holds }) => holds);
  if (holding.length === 0) {
    record("passed_unjudged", found);
    for (const { text } of found) runtime.ports.notify?.(`Jev Gate: ${text}`, "warning");
    return { kind: "allow" };
  }
  const why = holding.map(({ text }) => text).join("\n");
  const answer = await ask?.(`${why}\nLet this call run?`).catch(() => undefined);
  record(answer === undefined ? "nobody_to_ask" : answer ? "asked_allowed" : "asked_refused", holding);
  if (answer) return { kind: "allow" };
  const reason = (cause: string, advice: string): string =>
    `Jev Gate refused this call: ${cause}.\n${why}\nDo not reach the same end another way. ${advice}`;
  return answer === false
    ? { kind: "block", reason: reason("the user said no", "Ask the user how to go on.") }
    : {
        kind: "block",
        reason: reason(
          "it needs the user's consent, and nobody could be asked",
          "Tell the user what you meant to do.",
        ),
        needsPerson: true,
      };
}

/** The person's `allow` opens a turn, and excuses nothing here. */
export async function protect(
  runtime: Runtime,
  call: AgentCall,
  config: GateConfig,
  options: ReviewOptions,
): Promise<CallVerdict> {
  if (!looks(config)) return { kind: "allow" };
  const pending = pendingCallOf(runtime.host, call);
  const verdict: CallVerdict = protects(config)
    ? await decide(runtime, pending, config, options)
    : await observe(runtime, pending, config).then(() => ({ kind: "allow" }));
  if (verdict.kind === "allow") await runtime.shared.guards.started(pending);
  return verdict;
}
