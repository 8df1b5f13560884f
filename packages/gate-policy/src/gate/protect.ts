// The machine's part for `protect`, alone or within `enforce`: look at the call itself, ask the person about what is
// found, and remember which files are the agent's. The person's `allow` opens a turn, and excuses nothing here.
import { remember, restoreAuthorship, storedAuthorship } from "../loss/authorship.ts";
import { looksAtCalls } from "../model/words.ts";
import { asId, type Draft } from "../receipts/receipts.ts";
import type { Finding } from "../rules/finding.ts";
import {
  type GateEffect,
  type GateState,
  type GateStep,
  type Review,
  step,
  type Work,
  type WorkEvent,
} from "./events.ts";

export function workFrom(rows: readonly unknown[]): Work {
  const authorship = restoreAuthorship(rows);
  return { authorship, keptClaims: authorship.claims.length, renewing: [] };
}

const warn = (text: string): GateEffect => ({ type: "tell", text: `Jev Gate: ${text}`, level: "warning" });
const textOf = (findings: readonly Finding[]): string => findings.map(({ text }) => text).join("\n");

function record(review: Review, action: Draft<"guard">["action"], found: readonly Finding[]): GateEffect {
  const { call, turn, sessionId } = review;
  const findings = found.map(({ code, files }) => ({ code, files }));
  return {
    type: "record",
    receipt: { of: "guard", sessionId, turnId: turn?.id, action, tool: asId(call.tool), findings },
  };
}

function onJudged(state: GateState, review: Review, found: readonly Finding[]): GateStep {
  const findings = found.filter(({ holds }) => holds);
  const isHeld = findings.length > 0;
  const receipt = found.length > 0 && record(review, isHeld ? "would_ask" : "passed_unjudged", found);
  if (review.config.mode === "observe") return step(state, receipt);
  return isHeld
    ? step(state, {
        type: "ask-person",
        review,
        findings,
        question: `${textOf(findings)}\nLet this call run?`,
      })
    : step(state, receipt, ...found.map(({ text }) => warn(text)), { type: "claim", review });
}

function onAnswered(
  state: GateState,
  { review, findings, answer }: WorkEvent & { type: "work-answered" },
): GateStep {
  if (answer) return step(state, record(review, "asked_allowed", findings), { type: "claim", review });
  const isRefused = answer === false;
  const [cause, advice] = isRefused
    ? ["the user said no", "Ask the user how to go on."]
    : ["it needs the user's consent, and nobody could be asked", "Tell the user what you meant to do."];
  const reason = `Jev Gate refused this call: ${cause}.\n${textOf(findings)}\nDo not reach the same end another way. ${advice}`;
  const value = { kind: "block", reason, ...(!isRefused && { needsPerson: true }) };
  return step(state, record(review, isRefused ? "asked_refused" : "nobody_to_ask", findings), {
    type: "reply",
    value,
  });
}

export function onWork(state: GateState, event: WorkEvent): GateStep {
  const { work = workFrom([]) } = state;
  const knowing = (change: Partial<Work>): GateState => ({ ...state, work: { ...work, ...change } });
  switch (event.type) {
    case "work-proposed":
      return step(state, looksAtCalls(event.review.config.mode) && { type: "inspect", review: event.review });
    case "work-inspected": {
      const { review } = event;
      // In `observe` the tree is looked at before the call runs, but the call does not wait for a judge.
      return step(
        state,
        { type: "judge-rules", review },
        review.config.mode === "observe" && { type: "claim", review },
      );
    }
    case "work-judged":
      return onJudged(state, event.review, event.findings);
    case "work-answered":
      return onAnswered(state, event);
    case "work-started": {
      const { call, inspection } = event.review;
      const changesRules = inspection?.findings.some(({ code }) => code === "rules_file");
      // What has been committed is no longer the person's to lose.
      if (!event.commits && !changesRules) return step(state);
      return step(knowing({ renewing: [...work.renewing, { id: call.id, changesRules }] }));
    }
    case "work-ended": {
      const { id, at } = event;
      const authorship = remember(work.authorship, { kind: "ended", id, at });
      const keptClaims = id === undefined ? authorship.claims.length : work.keptClaims;
      const ended = work.renewing.find((call) => call.id === id);
      return step(
        knowing({ authorship, keptClaims, renewing: work.renewing.filter((call) => call !== ended) }),
        keptClaims > work.keptClaims && { type: "keep-work", row: storedAuthorship(authorship) },
        ended && { type: "read-project", earlier: ended.changesRules ? undefined : work.rules },
      );
    }
    case "work-noted":
      return step(knowing({ authorship: remember(work.authorship, event.note) }));
    case "work-rules-read": {
      const problems = event.rules.problems.join("; ");
      const isNews = problems !== "" && problems !== work.rules?.problems.join("; ");
      return step(
        knowing({ rules: event.rules }),
        isNews && warn(`the project's rules are damaged: ${problems}`),
      );
    }
    case "work-restored":
      return step(knowing(workFrom(event.rows)));
  }
}
