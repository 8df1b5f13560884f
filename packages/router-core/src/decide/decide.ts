import type { Cut, MessageKind } from "../intake/take-in.ts";
import { featuresAnswered, type Reading } from "../reading/reading.ts";
import { type Feature, ROUTE_OF_FEATURE, type Route, routeOfFeatures } from "../route.ts";
import type { Ruling } from "../rules/apply-rules.ts";
import type { Ground } from "../rules/ground.ts";
import type { Situation } from "../situation.ts";
import { adjudicate, type Verdict } from "./adjudicate.ts";
import type { Assessment, Skip } from "./assess.ts";
import type { Reason } from "./reasons.ts";
import {
  ARCHITECT_ADVICE,
  DELEGATE_ADVICE,
  EFFORT_NOTICE,
  noticeOfOpus,
  SCOUT_ADVICE,
  type Speech,
} from "./speech.ts";

export interface Decision {
  readonly kind: MessageKind;
  /** `direct`, with source `none`, for a non-task and for no opinion. */
  readonly route: Route;
  readonly source: "rules" | "reader" | "none";
  /** The features that the source affirmed. */
  readonly features: readonly Feature[];
  /** Always the rules' own. */
  readonly grounds: readonly Ground[];
  readonly effect: Speech["effect"] | "silent";
  readonly speech: Speech | null;
  readonly reason: Reason;
  readonly rules: Ruling;
  readonly reading: Reading | null;
  /** What the rules made of a reading that counted. */
  readonly verdict: Verdict | null;
  readonly cut: Cut;
}

type Opinion = Pick<Decision, "route" | "source" | "features" | "reason" | "verdict">;
type Voice = Pick<Decision, "speech" | "reason">;

function noOpinion(reason: Reason): Opinion {
  return { route: "direct", source: "none", features: [], reason, verdict: null };
}

function formOpinion({ ruling, situation }: Assessment, consulted: Reading | Skip): Opinion {
  if (consulted === "settled") {
    return {
      route: ruling.route,
      source: "rules",
      features: ruling.features,
      reason: "rules",
      verdict: null,
    };
  }
  if (typeof consulted === "string") return noOpinion(consulted);
  if (consulted.discarded) return noOpinion(consulted.discarded);

  const features = featuresAnswered(consulted.features, "yes");
  const route = routeOfFeatures(features);
  const verdict = adjudicate(route, ruling, situation.profile ?? "SONNET_LED");
  if (route !== "direct") return { route, source: "reader", features, reason: "reader", verdict };
  const isUnsure = consulted.agreed === null && featuresAnswered(consulted.features, "undecided").length > 0;
  return isUnsure
    ? noOpinion("unsure")
    : { route, source: "reader", features, reason: "no-feature", verdict };
}

function voice(
  { route, features, reason }: Opinion,
  grounds: readonly Ground[],
  situation: Situation,
): Voice {
  const canConsult = situation.profile !== "OPUS_LED";
  if (canConsult && grounds.includes("asked")) return { speech: ARCHITECT_ADVICE, reason: "asked" };
  // A continuation has no route, but a ground that it raises is still worth a notice.
  const callsForOpus = route === "opus" || grounds.length > 0;
  if (canConsult && callsForOpus) {
    return { speech: noticeOfOpus([...features, ...grounds]), reason: route === "opus" ? reason : "rules" };
  }
  const nextRoute = routeOfFeatures(features.filter((feature) => ROUTE_OF_FEATURE[feature] !== "opus"));
  if (nextRoute === "scout") return { speech: SCOUT_ADVICE, reason };
  if (nextRoute === "delegate") return { speech: DELEGATE_ADVICE, reason };
  if (nextRoute === "direct") return { speech: null, reason: callsForOpus ? "opus-is-main" : reason };
  return situation.isEffortHigh === true
    ? { speech: null, reason: "effort-already-high" }
    : { speech: EFFORT_NOTICE, reason };
}

/** Pure. Whatever a reading says, it can cause one fixed line or one notice, and nothing else. */
export function decide(assessment: Assessment, consulted: Reading | Skip): Decision {
  const { message, ruling, situation } = assessment;
  const opinion = formOpinion(assessment, assessment.skip ?? consulted);
  const { speech, reason } = voice(opinion, ruling.grounds, situation);
  return {
    kind: message.kind,
    route: opinion.route,
    source: opinion.source,
    features: opinion.features,
    grounds: ruling.grounds,
    effect: speech?.effect ?? "silent",
    speech,
    reason,
    rules: ruling,
    reading: typeof consulted === "string" ? null : consulted,
    verdict: opinion.verdict,
    cut: message.cut,
  };
}

export function silence(decision: Decision, reason: Reason): Decision {
  return { ...decision, effect: "silent", speech: null, reason };
}
