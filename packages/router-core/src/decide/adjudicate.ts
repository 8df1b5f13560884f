import type { Route } from "../route.ts";
import type { Ruling } from "../rules/apply-rules.ts";
import { isMandatory } from "../rules/ground.ts";
import type { Profile } from "../situation.ts";

export const VERDICT_REASONS = [
  "agrees",
  "advisory",
  "already-required",
  "review-stands",
  "rules-stand",
  "no-ground",
  "opus-is-main",
] as const;

export interface Verdict {
  readonly outcome: "accepted" | "rejected";
  readonly reason: (typeof VERDICT_REASONS)[number];
}

/**
 * Judges a reader's advice against the rules. Accepting it starts nothing.
 * A settled task reaches no reader, so the rows about the rules are a second line of defence.
 */
export function adjudicate(
  advice: Route,
  ruling: Pick<Ruling, "route" | "grounds">,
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
