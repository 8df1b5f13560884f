import type { Decision } from "../advice/decide.ts";
import { EXPLANATIONS } from "../model/reasons.ts";
import { FEATURES } from "../model/route.ts";
import type { Outbound } from "../prompt/outbound.ts";
import type { Reading } from "../reading/reading.ts";
import { heading, paint, table } from "./display.ts";
import { stripControls } from "./output.ts";

const quoted = (words: readonly string[]): string => words.map((word) => `"${word}"`).join(", ");

function describeCut({ cut }: Decision): string {
  const parts = [
    cut.injected > 0 && `${cut.injected} characters injected by a tool`,
    cut.middle > 0 && `${cut.middle} characters from the middle`,
    cut.pasted > 0 && `${cut.pasted} pasted characters, set apart from your own words`,
  ];
  return parts.filter(Boolean).join("; ") || "nothing";
}

function describeComplaint({ complaint, reading }: Decision): string {
  const { strength, words = [] } = reading?.complaint ?? {};
  return [complaint ? "yes" : "no", strength?.toFixed(2), quoted(words)].filter(Boolean).join("  ");
}

function describeOutbound(outbound: Outbound | null): string {
  if (!outbound) return "nothing, as it would not be asked";
  if (outbound.isWithheld)
    return `nothing, as the prompt holds something shaped like a credential (${outbound.credential})`;
  return `${outbound.isClipped ? "this excerpt" : "this"}:\n  ${stripControls(outbound.state)}`;
}

function featureTable({ rules, reading: used }: Decision, reading: Reading | null): string {
  const hasOrders = typeof reading?.agreed === "number";
  const reader = reading && !used ? "if asked" : "reader";
  const rows = FEATURES.map((feature) => {
    const read = reading?.features[feature];
    const matched = rules.matches.filter(({ signal }) => signal === feature).map(({ words }) => words);
    return [
      feature,
      rules.features.includes(feature) ? "yes" : "-",
      read?.answer ?? "-",
      read?.strength?.toFixed(2) ?? "-",
      ...(hasOrders ? [`${read?.yesFirst ?? "-"}/${read?.noFirst ?? "-"}`] : []),
      quoted(matched.length > 0 ? matched : (read?.words ?? [])),
    ];
  });
  return table([
    heading(["feature", "rules", reader, "strength", ...(hasOrders ? ["orders"] : []), "words"]),
    ...rows,
  ]);
}

/** `reading` is the decision's own, or one taken only to show the strengths. */
export function formatDecision(
  decision: Decision,
  reading: Reading | null,
  outbound: Outbound | null,
): string {
  const { kind, route, source, grounds, speech } = decision;
  const requests = decision.rules.matches.filter(({ signal }) => signal === "asked" || signal === "release");
  const groundWords = requests.length > 0 ? ` (${quoted(requests.map(({ words }) => words))})` : "";
  const summary = [
    ["route", paint(route === "direct" ? "bold" : ["bold", "cyan"], route)],
    ["source", kind === "task" ? source : `${source} (${kind})`],
    ["why", EXPLANATIONS[decision.reason]],
    ...(grounds.length > 0 ? [["grounds", grounds.join(", ") + groundWords]] : []),
    speech ? [speech.effect, speech.text] : ["effect", "silent"],
    ...(decision.complaint === undefined ? [] : [["complaint", describeComplaint(decision)]]),
    ["cut", describeCut(decision)],
  ];
  const sections = [table(summary), ...(kind === "task" ? [featureTable(decision, reading)] : [])];
  return [...sections, `An outside reader would be sent ${describeOutbound(outbound)}`].join("\n\n");
}
