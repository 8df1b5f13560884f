// The machine's part for `protect`, alone or within `enforce`: look at the call itself, ask the person about what is
// found, and remember which files are the agent's. The person's `allow` opens a turn, and excuses nothing here.
import type { GateConfig } from "../config/config.ts";
import {
  type Authorship,
  type Note,
  remember,
  restoreAuthorship,
  storedAuthorship,
} from "../loss/authorship.ts";
import { looksAtCalls } from "../model/words.ts";
import { asId, type Draft } from "../receipts/receipts.ts";
import type { Finding } from "../rules/finding.ts";
import type { Inspection, Rules } from "../rules/inspect.ts";
import type { PendingCall, ReadRules } from "../rules/rule.ts";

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

/** A call on its way through the steps below, with the settings, the turn and the session in which it was made. */
export interface Review extends ReviewOptions {
  readonly call: PendingCall;
  readonly config: GateConfig;
  readonly rules: Rules;
  readonly hasJudge: boolean;
  readonly turn: { readonly id: string } | null;
  readonly sessionId: string;
  readonly inspection?: Inspection;
}

/** What is known of the project, in one conversation. The main agent's gate keeps it for its subagents too. */
export interface Work {
  readonly authorship: Authorship;
  /** How many of its claims have been stored. */
  readonly keptClaims: number;
  /** The project's, as last read. */
  readonly rules?: ReadRules;
  /** The running calls after which the project is read anew, and whether the person let them change its rules. */
  readonly renewing: readonly { readonly id: string; readonly changesRules: boolean }[];
}

export type WorkEvent =
  | { type: "work-proposed" | "work-inspected"; review: Review }
  | { type: "work-judged"; review: Review; findings: readonly Finding[] }
  | { type: "work-answered"; review: Review; findings: readonly Finding[]; answer: boolean | undefined }
  | { type: "work-started"; review: Review; commits: boolean }
  /** With no id, the run is over. */
  | { type: "work-ended"; id?: string; at: number }
  | { type: "work-noted"; note: Note }
  | { type: "work-rules-read"; rules: ReadRules }
  | { type: "work-restored"; rows: readonly unknown[] };

export type WorkEffect =
  | { type: "inspect" | "judge-rules" | "claim"; review: Review }
  | { type: "ask-person"; review: Review; findings: readonly Finding[]; question: string }
  /** A rule of `earlier` that the agent may have removed stays in force. */
  | { type: "read-project"; earlier?: ReadRules | undefined }
  | { type: "keep-work"; row: object };

type Effect =
  | WorkEffect
  | { type: "record"; receipt: Draft }
  | { type: "tell"; text: string; level: "warning" }
  | { type: "reply"; value: CallVerdict };

export const isAboutWork = (event: { type: string }): event is WorkEvent => event.type.startsWith("work-");

export function workFrom(rows: readonly unknown[]): Work {
  const authorship = restoreAuthorship(rows);
  return { authorship, keptClaims: authorship.claims.length, renewing: [] };
}

const warn = (text: string): Effect => ({ type: "tell", text: `Jev Gate: ${text}`, level: "warning" });
const textOf = (findings: readonly Finding[]): string => findings.map(({ text }) => text).join("\n");

function record(
  { call, turn, sessionId }: Review,
  action: Draft<"guard">["action"],
  found: readonly Finding[],
): Effect {
  const findings = found.map(({ code, files }) => (files === undefined ? { code } : { code, files }));
  return {
    type: "record",
    receipt: { of: "guard", sessionId, turnId: turn?.id, action, tool: asId(call.tool), findings },
  };
}

function onJudged(review: Review, findings: readonly Finding[]): Effect[] {
  const holding = findings.filter(({ holds }) => holds);
  const action = holding.length > 0 ? "would_ask" : "passed_unjudged";
  const receipts = findings.length > 0 ? [record(review, action, findings)] : [];
  if (review.config.mode === "observe") return receipts;
  if (holding.length === 0)
    return [...receipts, ...findings.map(({ text }) => warn(text)), { type: "claim", review }];
  return [
    { type: "ask-person", review, findings: holding, question: `${textOf(holding)}\nLet this call run?` },
  ];
}

function onAnswered(review: Review, findings: readonly Finding[], answer: boolean | undefined): Effect[] {
  if (answer) return [record(review, "asked_allowed", findings), { type: "claim", review }];
  const isRefused = answer === false;
  const [cause, advice] = isRefused
    ? ["the user said no", "Ask the user how to go on."]
    : ["it needs the user's consent, and nobody could be asked", "Tell the user what you meant to do."];
  const reason = `Jev Gate refused this call: ${cause}.\n${textOf(findings)}\nDo not reach the same end another way. ${advice}`;
  return [
    record(review, isRefused ? "asked_refused" : "nobody_to_ask", findings),
    { type: "reply", value: { kind: "block", reason, ...(!isRefused && { needsPerson: true }) } },
  ];
}

/** What changes in `work`, and what is to be done. */
function advance(work: Work, event: WorkEvent): [change: Partial<Work> | undefined, ...effects: Effect[]] {
  switch (event.type) {
    case "work-proposed":
      return looksAtCalls(event.review.config.mode)
        ? [undefined, { type: "inspect", review: event.review }]
        : [undefined];
    case "work-inspected": {
      const { review } = event;
      // In `observe` the tree is looked at before the call runs, but the call does not wait for a judge.
      const goOn = review.config.mode === "observe" ? [{ type: "claim", review } as const] : [];
      return [undefined, { type: "judge-rules", review }, ...goOn];
    }
    case "work-judged":
      return [undefined, ...onJudged(event.review, event.findings)];
    case "work-answered":
      return [undefined, ...onAnswered(event.review, event.findings, event.answer)];
    case "work-started": {
      const { call, inspection } = event.review;
      const changesRules = inspection?.findings.some(({ code }) => code === "rules_file") ?? false;
      // What has been committed is no longer the person's to lose.
      return [
        event.commits || changesRules
          ? { renewing: [...work.renewing, { id: call.id, changesRules }] }
          : undefined,
      ];
    }
    case "work-ended": {
      const { id, at } = event;
      const authorship = remember(work.authorship, { kind: "ended", id, at });
      const keptClaims = authorship.claims.length;
      if (id === undefined && keptClaims > work.keptClaims)
        return [
          { authorship, keptClaims },
          { type: "keep-work", row: storedAuthorship(authorship) },
        ];
      const ended = work.renewing.find((call) => call.id === id);
      if (!ended) return [{ authorship }];
      const renewing = work.renewing.filter((call) => call !== ended);
      return [
        { authorship, renewing },
        { type: "read-project", earlier: ended.changesRules ? undefined : work.rules },
      ];
    }
    case "work-noted":
      return [{ authorship: remember(work.authorship, event.note) }];
    case "work-rules-read": {
      const problems = event.rules.problems.join("; ");
      const isNews = problems && problems !== work.rules?.problems.join("; ");
      return [
        { rules: event.rules },
        ...(isNews ? [warn(`the project's rules are damaged: ${problems}`)] : []),
      ];
    }
    case "work-restored":
      return [workFrom(event.rows)];
  }
}

export function onWork<State extends { readonly work?: Work | undefined }>(
  state: State,
  event: WorkEvent,
): { state: State; effects: Effect[] } {
  const work = state.work ?? workFrom([]);
  const [change, ...effects] = advance(work, event);
  return { state: change ? { ...state, work: { ...work, ...change } } : state, effects };
}
