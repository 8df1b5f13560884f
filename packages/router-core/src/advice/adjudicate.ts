import type { Profile } from "../model/prompt-context.ts";
import type { Reason } from "../model/reasons.ts";
import { type Feature, type Route, routeOfFeatures } from "../model/route.ts";
import { featuresAnswered, type Reading } from "../reading/reading.ts";
import type { Assessment, Skip } from "./assess.ts";

/** The last three are no longer given, since a task that the rules settle is not read. Stored records may hold them. */
export const VERDICT_REASONS = [
  "agrees",
  "advisory",
  "no-ground",
  "opus-is-main",
  "already-required",
  "review-stands",
  "rules-stand",
] as const;

/** What the rules made of a reading. */
export interface Verdict {
  readonly outcome: "accepted" | "rejected";
  readonly reason: (typeof VERDICT_REASONS)[number];
}

/** The route, and whose it is, once the rules and the reading have met. */
export interface Opinion {
  /** `direct`, with source `none`, for a non-task and for no opinion. */
  readonly route: Route;
  readonly source: "rules" | "reader" | "none";
  /** The features that the source affirmed. */
  readonly features: readonly Feature[];
  readonly reason: Reason;
  /** Null where no reading counted. */
  readonly verdict: Verdict | null;
}

/** A review needs a ground, which no reading gives: its `opus` can only be a notice. */
function verdictOn(route: Route, profile: Profile | undefined): Verdict {
  if (route !== "opus") return { outcome: "accepted", reason: route === "direct" ? "agrees" : "advisory" };
  return { outcome: "rejected", reason: profile === "OPUS_LED" ? "opus-is-main" : "no-ground" };
}

/**
 * The one place where the rules and a reading meet. Where the rules have a route it stands, whatever was read; where
 * they have none, a reading that counts gives one, and never a ground.
 */
export function adjudicate({ skip, ruling, situation }: Assessment, consulted: Reading | Skip): Opinion {
  const none = (reason: Reason): Opinion => ({
    route: "direct",
    source: "none",
    features: [],
    reason,
    verdict: null,
  });
  const read = skip ?? consulted;
  if (read === "settled")
    return { ...none("rules"), route: ruling.route, source: "rules", features: ruling.features };
  if (typeof read === "string") return none(read);
  if (read.discarded) return none(read.discarded);

  const features = featuresAnswered(read.features, "yes");
  const route = routeOfFeatures(features);
  const isUnsure = read.agreed === null && featuresAnswered(read.features, "undecided").length > 0;
  if (route === "direct" && isUnsure) return none("unsure");
  const reason = route === "direct" ? "no-feature" : "reader";
  return { route, source: "reader", features, reason, verdict: verdictOn(route, situation.profile) };
}
