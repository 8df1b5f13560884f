import { toToken } from "@evenhand/ledger";
import type { Survey } from "./questions.ts";
import type { Answer, Choice, OptionReader, Reply, Usage } from "./reader.ts";
import {
  type Discard,
  exceedsCap,
  type FeatureReading,
  featuresAnswered,
  floorFor,
  type Reading,
} from "./reading.ts";

const MAX_RECEIPTS = 4;
export const MAX_RECEIPT_LENGTH = 64;

const isAmount = (value: unknown): value is number => Number.isFinite(value) && (value as number) >= 0;
const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && isAmount(value);
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const receiptOf = (answer: Answer): string | null => toToken(answer.receipt, MAX_RECEIPT_LENGTH);

function choiceOf(answer: Answer | undefined): Choice | null {
  return answer && !answer.failure && (answer.choice === "yes" || answer.choice === "no")
    ? answer.choice
    : null;
}

function combineOrders(pair: (Answer | undefined)[]): FeatureReading {
  const [yesFirst = null, noFirst = null] = pair.map(choiceOf);
  const strengths = pair.map((answer) => answer?.strength).filter((p): p is number => isAmount(p) && p <= 1);
  return {
    answer: yesFirst !== null && yesFirst === noFirst ? yesFirst : "undecided",
    strength: strengths.length === 2 ? sum(strengths) / 2 : null,
    yesFirst,
    noFirst,
    words: [],
  };
}

/** `asked` counts the features that had questions. */
function readSurvey<Name extends string>(
  { features: names, questions }: Survey<Name>,
  answers: readonly Answer[],
): Pick<Reading<Name>, "features" | "complaint"> & { readonly asked: number } {
  const pairs = new Map<string, (Answer | undefined)[]>();
  for (const { id, feature } of questions)
    pairs.set(feature, [...(pairs.get(feature) ?? []), answers.find((answer) => answer.id === id)]);
  const features = Object.fromEntries(names.map((name) => [name, combineOrders(pairs.get(name) ?? [])]));
  // In a router of someone's own, `complaint` may be a route like any other.
  const aside = Object.hasOwn(features, "complaint") ? undefined : pairs.get("complaint");
  return {
    features: features as Reading<Name>["features"],
    complaint: aside && combineOrders(aside),
    asked: names.filter((name) => pairs.has(name)).length,
  };
}

function usageOf({ usage }: Reply): Usage | null {
  if (!usage || !isCount(usage.inputTokens) || !isCount(usage.outputTokens)) return null;
  return { inputTokens: usage.inputTokens, outputTokens: usage.outputTokens };
}

/** Turns a reader's reply into a reading. Nothing in the reply is trusted, and no free text survives. */
export function checkReply<Name extends string>(
  reader: Pick<OptionReader, "provider" | "needsReceipt">,
  survey: Survey<Name>,
  reply: Reply,
  wallMs: number,
): Reading<Name> {
  const counted = reply.answers.filter((answer) => !reader.needsReceipt || receiptOf(answer) !== null);
  const { features, complaint, asked } = readSurvey(survey, counted);
  const agreed = survey.features.length - featuresAnswered(features, "undecided").length;
  const isUnsteady = asked > 0 ? agreed < floorFor(asked) : complaint?.answer === "undecided";
  const chosen = counted.filter(choiceOf);
  const stranger = counted.find(({ provider }) => provider !== undefined && provider !== reader.provider);
  const ownFailure = reply.answers.find((answer) => answer.failure)?.failure;

  let discarded: Discard | null = null;
  if (stranger) discarded = "wrong-provider";
  else if (isUnsteady) discarded = ownFailure || !chosen.length ? "reader-failed" : "orders-disagree";
  else if (exceedsCap(features)) discarded = "affirms-too-much";

  const isUnreceipted = counted.length < reply.answers.length;
  const failure = ownFailure
    ? (toToken(ownFailure) ?? "unknown")
    : isUnreceipted
      ? "no_receipt"
      : "no_answer";
  const latencies = counted.map(({ latencyMs }) => latencyMs).filter(isAmount);
  const answerer = stranger ?? chosen[0];
  return {
    features,
    ...(complaint && { complaint }),
    agreed,
    discarded,
    failure: stranger ? "wrong_provider" : discarded === "reader-failed" ? failure : null,
    provider: answerer ? (toToken(answerer.provider ?? reader.provider) ?? "unknown") : null,
    model: toToken(answerer?.model),
    receipts: [...new Set(counted.flatMap((answer) => receiptOf(answer) ?? []))].slice(0, MAX_RECEIPTS),
    calls: isCount(reply.calls) ? (reply.calls as number) : 1,
    answered: chosen.length,
    wallMs,
    providerMs: latencies.length > 0 ? Math.min(Math.round(sum(latencies)), Number.MAX_SAFE_INTEGER) : null,
    usage: usageOf(reply),
  };
}
