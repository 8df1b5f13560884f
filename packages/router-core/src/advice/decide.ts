// The one place where the rules and a reading meet.
import type { HostProfile, HostWording } from "../hosts/host-profile.ts";
import type { Ground } from "../model/ground.ts";
import type { Reason } from "../model/reasons.ts";
import { type Feature, ROUTE_OF_FEATURE, type Route, routeOfFeatures } from "../model/route.ts";
import type { RuleResult } from "../prompt/apply-rules.ts";
import type { Cut, MessageKind } from "../prompt/take-in.ts";
import { featuresAnswered, type Reading } from "../reading/reading.ts";
import {
  type Advice,
  architectAdvice,
  delegateAdvice,
  EFFORT_NOTICE,
  readsLike,
  reviewNotice,
  scoutAdvice,
} from "./advice.ts";
import type { Assessment, Skip } from "./assess.ts";

/** The route, and whose it is. */
interface Opinion {
  /** `direct`, with source `none`, for a non-task and for no opinion. */
  readonly route: Route;
  readonly source: "rules" | "reader" | "none";
  /** The features that the source affirmed. */
  readonly features: readonly Feature[];
  readonly reason: Reason;
  /** What the rules made of the reading. Null where none counted. */
  readonly verdict: {
    readonly outcome: "accepted" | "rejected";
    readonly reason: "agrees" | "advisory" | "no-ground" | "opus-is-main";
  } | null;
}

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

const noOpinion = (reason: Reason): Opinion => ({
  route: "direct",
  source: "none",
  features: [],
  reason,
  verdict: null,
});

/** Where the rules have a route it stands, whatever was read. Where they have none, a reading that counts gives one. */
function adjudicate({ skip, ruling, situation }: Assessment, consulted: Reading | Skip): Opinion {
  const read = skip ?? consulted;
  if (read === "settled")
    return { ...noOpinion("rules"), route: ruling.route, source: "rules", features: ruling.features };
  if (typeof read === "string") return noOpinion(read);
  if (read.discarded) return noOpinion(read.discarded);

  const features = featuresAnswered(read.features, "yes");
  const route = routeOfFeatures(features);
  const isDirect = route === "direct";
  if (isDirect && read.agreed === null && featuresAnswered(read.features, "undecided").length > 0)
    return noOpinion("unsure");
  // A review needs a ground, which no reading gives: its `opus` can only be a notice.
  const verdict: Opinion["verdict"] =
    route === "opus"
      ? { outcome: "rejected", reason: situation.profile === "OPUS_LED" ? "opus-is-main" : "no-ground" }
      : { outcome: "accepted", reason: isDirect ? "agrees" : "advisory" };
  return { route, source: "reader", features, reason: isDirect ? "no-feature" : "reader", verdict };
}

/** What is said, if anything, and why. */
function voice(
  { route, features, reason }: Opinion,
  { ruling: { grounds, subagents }, situation }: Assessment,
  host: HostWording,
): [Advice | null, Reason] {
  if (grounds.includes("asked")) return [architectAdvice(host), "asked"];
  // A continuation has no route, but a ground that it raises is still worth a notice.
  const callsForOpus = route === "opus" || grounds.length > 0;
  if (callsForOpus && situation.profile !== "OPUS_LED")
    return [reviewNotice(host, readsLike([...features, ...grounds])), route === "opus" ? reason : "rules"];
  const next = routeOfFeatures(features.filter((feature) => ROUTE_OF_FEATURE[feature] !== "opus"));
  if (next === "direct") return [null, callsForOpus ? "opus-is-main" : reason];
  if (next === "effort")
    return situation.isEffortHigh === true ? [null, "effort-already-high"] : [EFFORT_NOTICE, reason];
  if (subagents === "refused") return [null, "muted"];
  return [next === "scout" ? scoutAdvice(host) : delegateAdvice(host), reason];
}

/** Pure. Whatever a reading says, it can cause one fixed line or one notice, and nothing else. */
export function decide(assessment: Assessment, consulted: Reading | Skip, host: HostProfile): Decision {
  const { message, ruling, situation } = assessment;
  const opinion = adjudicate(assessment, consulted);
  const [speech, reason] = voice(opinion, assessment, host.router);
  const reading = typeof consulted === "string" ? null : consulted;
  const stuck = message.isStuck === true;
  // Where no reader gave an answer, intake's "still broken" stands in: it is rare, and seldom wrong.
  const heard = reading?.failure ? undefined : reading?.complaint;
  const complaint = heard ? heard.answer === "yes" : stuck && consulted !== "filtered";
  return {
    kind: message.kind,
    ...opinion,
    grounds: ruling.grounds,
    effect: speech?.effect ?? "silent",
    speech,
    reason,
    rules: ruling,
    reading,
    cut: message.cut,
    stuck,
    ...(situation.afterChange && { complaint }),
  };
}

export function silence(decision: Decision, reason: Reason): Decision {
  return { ...decision, effect: "silent", speech: null, reason };
}
