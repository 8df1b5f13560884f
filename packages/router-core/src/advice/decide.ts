import type { HostProfile, HostWording } from "../hosts/host-profile.ts";
import type { Ground } from "../model/ground.ts";
import type { PromptContext } from "../model/prompt-context.ts";
import type { Reason } from "../model/reasons.ts";
import { ROUTE_OF_FEATURE, routeOfFeatures } from "../model/route.ts";
import type { RuleResult } from "../prompt/apply-rules.ts";
import type { Cut, MessageKind } from "../prompt/take-in.ts";
import type { Reading } from "../reading/reading.ts";
import { adjudicate, type Opinion } from "./adjudicate.ts";
import {
  type Advice,
  architectAdvice,
  delegateAdvice,
  effortNotice,
  readsLike,
  reviewNotice,
  scoutAdvice,
} from "./advice.ts";
import type { Assessment, Skip } from "./assess.ts";

/** What the router made of one message, and why. */
export interface Decision extends Opinion {
  readonly kind: MessageKind;
  /** Always the rules' own. */
  readonly grounds: readonly Ground[];
  readonly effect: Advice["effect"] | "silent";
  readonly speech: Advice | null;
  readonly rules: RuleResult;
  readonly reading: Reading | null;
  readonly cut: Cut;
  /** The message says that the last attempt failed. */
  readonly stuck?: boolean;
  /** Only with `afterChange`: whether the message says that the work is wrong or does not work. */
  readonly complaint?: boolean;
}

type Voice = Pick<Decision, "speech" | "reason">;

function voice(
  { route, features, reason }: Opinion,
  { grounds, subagents }: RuleResult,
  situation: PromptContext,
  host: HostWording,
): Voice {
  const canConsult = situation.profile !== "OPUS_LED";
  if (grounds.includes("asked")) return { speech: architectAdvice(host), reason: "asked" };
  // A continuation has no route, but a ground that it raises is still worth a notice.
  const callsForOpus = route === "opus" || grounds.length > 0;
  if (canConsult && callsForOpus) {
    return {
      speech: reviewNotice(host, readsLike([...features, ...grounds])),
      reason: route === "opus" ? reason : "rules",
    };
  }
  const nextRoute = routeOfFeatures(features.filter((feature) => ROUTE_OF_FEATURE[feature] !== "opus"));
  if (subagents === "refused" && (nextRoute === "scout" || nextRoute === "delegate"))
    return { speech: null, reason: "muted" };
  if (nextRoute === "scout") return { speech: scoutAdvice(host), reason };
  if (nextRoute === "delegate") return { speech: delegateAdvice(host), reason };
  if (nextRoute === "direct") return { speech: null, reason: callsForOpus ? "opus-is-main" : reason };
  return situation.isEffortHigh === true
    ? { speech: null, reason: "effort-already-high" }
    : { speech: effortNotice(host), reason };
}

/** Where no reader gave an answer, intake's "still broken" stands in: it is rare, and seldom wrong. */
function isComplaint({ message }: Assessment, consulted: Reading | Skip): boolean {
  if (consulted === "filtered") return false;
  const read = typeof consulted === "string" || consulted.failure ? undefined : consulted.complaint;
  return read ? read.answer === "yes" : message.isStuck === true;
}

/** Pure. Whatever a reading says, it can cause one fixed line or one notice, and nothing else. */
export function decide(assessment: Assessment, consulted: Reading | Skip, host: HostProfile): Decision {
  const { message, ruling, situation } = assessment;
  const opinion = adjudicate(assessment, consulted);
  const { speech, reason } = voice(opinion, ruling, situation, host.router);
  return {
    kind: message.kind,
    ...opinion,
    grounds: ruling.grounds,
    effect: speech?.effect ?? "silent",
    speech,
    reason,
    rules: ruling,
    reading: typeof consulted === "string" ? null : consulted,
    cut: message.cut,
    stuck: message.isStuck === true,
    ...(situation.afterChange && { complaint: isComplaint(assessment, consulted) }),
  };
}

export function silence(decision: Decision, reason: Reason): Decision {
  return { ...decision, effect: "silent", speech: null, reason };
}
