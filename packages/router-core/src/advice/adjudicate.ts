import { isMandatory } from "../model/ground.ts";
import type { Profile } from "../model/prompt-context.ts";
import type { Reason } from "../model/reasons.ts";
import { type Feature, type Route, routeOfFeatures } from "../model/route.ts";
import type { RuleResult } from "../prompt/apply-rules.ts";
import { featuresAnswered, type Reading } from "../reading/reading.ts";
import type { Skip } from "./assess.ts";

export const VERDICT_REASONS = [
  "agrees",
  "advisory",
  "already-required",
  "review-stands",
  "rules-stand",
  "no-ground",
  "opus-is-main",
] as const;

/** What the rules made of a reading. */
export interface Verdict {
  readonly outcome: "accepted" | "rejected";
  readonly reason: (typeof VERDICT_REASONS)[number];
}

/** The route, and whose it is, once the rules and the reading have met. */
export interface Opinion {
  readonly route: Route;
  readonly source: "rules" | "reader" | "none";
  readonly features: readonly Feature[];
  readonly reason: Reason;
  /** Null where no reading counted. */
  readonly verdict: Verdict | null;
}

export function judgeRoute(
  advice: Route,
  ruling: Pick<RuleResult, "route" | "grounds">,
  profile: Profile,
): Verdict {
  if (ruling.grounds.some(isMandatory)) {
    return advice === "opus"
      ? { outcome: "accepted", reason: "already-required" }
      : { outcome: "rejected", reason: "review-stands" };
  }
  if (ruling.route !== "direct" && advice !== ruling.route)
    return { outcome: "rejected", reason: "rules-stand" };
  if (advice === "opus" && profile === "OPUS_LED") return { outcome: "rejected", reason: "opus-is-main" };
  if (advice === ruling.route) return { outcome: "accepted", reason: "agrees" };
  return advice === "opus"
    ? { outcome: "rejected", reason: "no-ground" }
    : { outcome: "accepted", reason: "advisory" };
}

/**
 * The one place where the rules and a reading meet. Where the rules have a route it stands, whatever was read; where
 * they have none, a reading that counts gives one, and never a ground.
 */
export function adjudicate(consulted: Reading | Skip, ruling: RuleResult, profile: Profile): Opinion {
  const none = (reason: Reason): Opinion => ({
    route: "direct",
    source: "none",
    features: [],
    reason,
    verdict: null,
  });
  const settled = {
    route: ruling.route,
    source: "rules",
    features: ruling.features,
    reason: "rules",
  } as const;
  if (typeof consulted === "string")
    return consulted === "settled" ? { ...settled, verdict: null } : none(consulted);

  const features = featuresAnswered(consulted.features, "yes");
  const route = routeOfFeatures(features);
  const verdict = consulted.discarded ? null : judgeRoute(route, ruling, profile);
  if (ruling.route !== "direct") return { ...settled, verdict };
  if (consulted.discarded) return none(consulted.discarded);
  if (route !== "direct") return { route, source: "reader", features, reason: "reader", verdict };
  const isUnsure = consulted.agreed === null && featuresAnswered(consulted.features, "undecided").length > 0;
  return isUnsure ? none("unsure") : { route, source: "reader", features, reason: "no-feature", verdict };
}
