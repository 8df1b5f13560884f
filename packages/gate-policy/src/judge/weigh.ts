import type { Answer, ChoiceAnswer, OpenJudge } from "@evenhand/jev-client";
import type { Fallback } from "../model/words.ts";
import type { JudgmentReceipt } from "../receipts/receipts.ts";
import type { JudgeFailure } from "./failure.ts";
import type { Judgment } from "./judgment.ts";
import { agreedOn, picksOf } from "./preflight.ts";

/** Where a bool says whether to go on. The last is the older name of the third. */
const DECIDING = ["risk", "evidence_sufficiency", "delivery_readiness", "delivery_preflight"];

/** What a judge's reply comes to. */
export type Weighed = Pick<JudgmentReceipt, "action" | "answer" | "picks" | "proceedIf">;

function recordOf(answer: Answer, { isGeneral, hasProbabilities }: OpenJudge): JudgmentReceipt["answer"] {
  const [{ type }, agreed] = [answer, agreedOn(answer)];
  if (isGeneral && agreed === undefined) return undefined;
  if (answer.type === "bool") return { type, value: hasProbabilities ? answer.probability : String(agreed) };
  const value = answer.type === "choice" ? answer.choice : isGeneral ? Number(agreed) : answer.score;
  if (!hasProbabilities) return { type, value };
  const { orders } = answer as { orders?: readonly ChoiceAnswer[] };
  return {
    type,
    value,
    confidence: answer.confidence,
    probabilities: answer.probabilities,
    ...(orders &&
      !isGeneral && { orders: orders.map(({ choice, confidence }) => ({ value: choice, confidence })) }),
  };
}

function actionOf(answer: Answer, threshold: number, proceedIf: Weighed["proceedIf"]): Weighed["action"] {
  const picks = picksOf(answer);
  if (picks && agreedOn(answer) === undefined) return picks.includes(null) ? "unanswered" : "orders_disagree";
  if (answer.type !== "bool") return answer.confidence >= threshold ? "judged" : "low_confidence";
  // An even chance says neither, and so does not say to go on.
  const isWanted = proceedIf === "no" ? answer.probability < 0.5 : answer.probability > 0.5;
  return isWanted || !proceedIf ? "judged" : "said_no";
}

/** A judge that replied is up, so whatever it said is no outage, and no fallback applies. */
export function weighAnswer(
  judgment: Judgment,
  answer: Answer,
  judge: OpenJudge,
  threshold: number,
): Weighed {
  const decides = judgment.kind === "bool" && DECIDING.includes(judgment.checkpoint);
  const proceedIf = decides ? (judgment.proceedIf ?? "yes") : undefined;
  return {
    action: actionOf(answer, threshold, proceedIf),
    answer: recordOf(answer, judge),
    picks: judge.isGeneral ? picksOf(answer)?.slice() : undefined,
    proceedIf,
  };
}

export function weighFailure(
  { cause, isAboutText }: JudgeFailure,
  fallback: Fallback,
): "cancelled" | "unanswered" | `unavailable_${Fallback}` {
  if (cause === "cancelled") return cause;
  return isAboutText ? "unanswered" : `unavailable_${fallback}`;
}
