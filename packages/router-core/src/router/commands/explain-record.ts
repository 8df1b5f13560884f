import type { Verdict } from "../../advice/adjudicate.ts";
import type { HostProfile, HostWording } from "../../hosts/host-profile.ts";
import { nameIn, strongModelOf } from "../../hosts/names.ts";
import { EXPLANATIONS, type Reason } from "../../model/reasons.ts";
import { remedyFor } from "../../readers/remedy.ts";
import type { RouterRecord } from "../record-formats.ts";

const explanations = (host?: HostWording): Record<Reason, string> => ({
  ...EXPLANATIONS,
  asked: `The person asked for ${host?.adviser ?? "Opus"}.`,
  "opus-is-main": `${strongModelOf(host)} is already the main model.`,
});

const verdicts = (host?: HostWording): Record<Verdict["reason"], string> => ({
  agrees: "accepted: it agrees with the rules",
  advisory: "accepted, as advice only",
  "already-required": "accepted: a review was already required",
  "review-stands": "refused: the required review stands",
  "rules-stand": "refused: the rules' route stands",
  "no-ground": `refused: a reading cannot call ${host?.adviser ?? "Opus"}, so it is only a notice`,
  "opus-is-main": `refused: ${strongModelOf(host)} is already the main model`,
});

function explainReading(
  reading: NonNullable<RouterRecord["reading"]>,
  isTask: boolean,
  host?: HostProfile,
): string[] {
  const { provider, model, failure, agreed, isOrderChecked, calls, answered, wallMs } = reading;
  if (failure && answered === 0)
    return [
      `The reader failed after ${wallMs} ms (${failure}). ${remedyFor(failure, host, provider ?? undefined)}`,
    ];
  // A follow-up is asked only about a complaint.
  const agreement = isTask ? `, ${agreed} of 5 features agreed across orders` : "";
  const check = isOrderChecked ? `${calls} call(s)${agreement}` : "no order check applies";
  const answers = {
    ...(isTask && reading.features),
    ...(reading.complaint && { complaint: reading.complaint }),
  };
  const features = Object.entries(answers).map(([feature, { answer, strength, yesFirst, noFirst }]) => {
    const orders = isOrderChecked ? ` (yes first: ${yesFirst ?? "-"}, no first: ${noFirst ?? "-"})` : "";
    return `  ${feature}: ${answer}${strength === null ? "" : ` ${strength.toFixed(2)}`}${orders}`;
  });
  return [
    `Read by ${[provider && nameIn(host?.router, provider), model].filter(Boolean).join(", ")} in ${wallMs} ms; ${check}.`,
    ...features,
  ];
}

export function explainInHost(record: RouterRecord, host?: HostProfile): string {
  const { kind, route, source, effect, voiced, features, grounds, reading, verdict, cut } = record;
  const setAside = cut.injected + cut.pasted + cut.middle;
  const shown = (name: string): string => nameIn(host?.router, name);
  return [
    `${kind}: ${shown(route)} (source: ${source}), ${effect}${voiced && voiced !== route ? ` for ${shown(voiced)}` : ""}. ${explanations(host?.router)[record.reason]}`,
    features.length > 0 && `Features: ${features.join(", ")}.`,
    grounds.length > 0 && `Grounds: ${grounds.join(", ")}.`,
    ...(reading ? explainReading(reading, kind === "task" && record.reason !== "rules", host) : []),
    verdict && `The reading was ${verdicts(host?.router)[verdict]}.`,
    setAside > 0 && `${setAside} characters were set apart as pasted, injected or too long.`,
  ]
    .filter(Boolean)
    .join("\n");
}

/** Why the router spoke or stayed silent, from its record alone. */
export const explainRecord = (record: RouterRecord): string => explainInHost(record);
