// `why` and the ledger: the records, in words.
import { maskCredentials } from "@evenhand/jev-client/secrets";
import { formatTable } from "@evenhand/ledger";
import { type HostProfile, type HostWording, nameIn } from "../../hosts/host-profile.ts";
import { EXPLANATIONS } from "../../model/reasons.ts";
import { remedyFor } from "../../readers/remedy.ts";
import type { OfferAnswer } from "../choices.ts";
import type { ObservationRecord, RouterRecord, WorkRecord } from "../record-formats.ts";
import type { Logged, RouterState } from "../state.ts";

const HEADS = ["time", "message", "route", "effect", "added", "why", "receipt"];
const OPENING_SHOWN = 24;

const ANSWERS: Readonly<Record<OfferAnswer, string>> = {
  effort: "more effort was accepted",
  review: "a review was accepted",
  always: "accepted, now and from now on",
  never: "declined, now and from now on",
  dismiss: "declined",
};

/** Joins those of the parts that are there. */
export const joined = (parts: readonly unknown[], separator = "\n"): string =>
  parts.filter(Boolean).join(separator);

const timeOf = ({ at }: { readonly at: string }): string => new Date(at).toTimeString().slice(0, 8);

function explainReading(
  reading: NonNullable<RouterRecord["reading"]>,
  isTask: boolean,
  host?: HostProfile,
): string {
  const { provider, model, failure, agreed, isOrderChecked, calls, answered, wallMs, complaint } = reading;
  if (failure && answered === 0)
    return `The reader failed after ${wallMs} ms (${failure}). ${remedyFor(failure, host, provider ?? undefined)}`;
  // A follow-up is asked only about a complaint.
  const agreement = isTask ? `, ${agreed} of 5 features agreed across orders` : "";
  const check = isOrderChecked ? `${calls} call(s)${agreement}` : "no order check applies";
  const answers = Object.entries({ ...(isTask && reading.features), ...(complaint && { complaint }) });
  return joined([
    `Read by ${joined([provider && nameIn(host?.router, provider), model], ", ")} in ${wallMs} ms; ${check}.`,
    ...answers.map(([feature, { answer, strength, yesFirst, noFirst }]) => {
      const orders = isOrderChecked && `(yes first: ${yesFirst ?? "-"}, no first: ${noFirst ?? "-"})`;
      return joined([`  ${feature}:`, answer, strength?.toFixed(2), orders], " ");
    }),
  ]);
}

function explainMessage(record: RouterRecord, host?: HostProfile): string {
  const { kind, route, source, effect, voiced, reason, features, grounds, reading, verdict, cut } = record;
  const { adviser = "Opus", strongModel = "Opus" } = host?.router ?? {};
  const isMain = `${strongModel} is already the main model`;
  const reasons = {
    ...EXPLANATIONS,
    asked: `The person asked for ${adviser}.`,
    "opus-is-main": `${isMain}.`,
  };
  const verdicts = {
    agrees: "accepted: it agrees with the rules",
    advisory: "accepted, as advice only",
    "already-required": "accepted: a review was already required",
    "review-stands": "refused: the required review stands",
    "rules-stand": "refused: the rules' route stands",
    "no-ground": `refused: a reading cannot call ${adviser}, so it is only a notice`,
    "opus-is-main": `refused: ${isMain}`,
  };
  const setAside = cut.injected + cut.pasted + cut.middle;
  const other = voiced && voiced !== route ? ` for ${nameIn(host?.router, voiced)}` : "";
  return joined([
    `${kind}: ${nameIn(host?.router, route)} (source: ${source}), ${effect}${other}. ${reasons[reason]}`,
    features.length && `Features: ${features.join(", ")}.`,
    grounds.length && `Grounds: ${grounds.join(", ")}.`,
    reading && explainReading(reading, kind === "task" && reason !== "rules", host),
    verdict && `The reading was ${verdicts[verdict]}.`,
    setAside && `${setAside} characters were set apart as pasted, injected or too long.`,
  ]);
}

/** Why the router spoke or stayed silent, from its record alone. */
export const explainRecord = (record: RouterRecord): string => explainMessage(record);

/** What was noticed, and what came of it. */
function findingOf({ signal, count }: ObservationRecord): [string, string] {
  const stopPatching = "The agent was told to stop patching, state the cause and test it.";
  if (signal === "stuck-check") return [`stuck: the same failure came ${count} times`, stopPatching];
  if (signal === "stuck-messages")
    return [`stuck: ${count} messages said that it is still broken`, stopPatching];
  if (signal !== "complaint") return ["a security-sensitive file changed", "A review was offered."];
  const found = count > 1 ? `${count} complaints in a row` : "a complaint about the last change";
  return [found, "The agent was asked to reproduce it first."];
}

function describeWork(record: WorkRecord): string {
  if ("signal" in record) return joined([findingOf(record)[0], record.isSubagent && "in a subagent"], ", ");
  return joined(
    [`${record.topic} offer: ${ANSWERS[record.answer]}`, record.isStanding && "by your standing choice"],
    ", ",
  );
}

function explainWork(record: WorkRecord): string {
  const found = `${timeOf(record)}  ${describeWork(record)}.`;
  if (!("signal" in record)) return found;
  const silence = `It ${record.signal === "complaint" ? "came too late or " : ""}is muted, so nothing was said.`;
  return `${found} ${record.isMuted ? silence : findingOf(record)[1]}`;
}

/** The record of the person's last message in this mode, and not that of a tool's note which came after it. */
export function lastRecord({ log, atSwitch }: RouterState): RouterRecord | undefined {
  const recent = log.flatMap(({ id, record }) => (id > atSwitch.messages ? record : []));
  return recent.findLast(({ kind }) => kind !== "machine") ?? recent.at(-1);
}

/** The task's first message and the last one, and all that was noticed or answered in its task. */
export function why(state: RouterState, host: HostProfile): string {
  const { task, log, workRecords, pending, unrecorded } = state;
  const last = lastRecord(state);
  const isOpen = pending ?? unrecorded;
  const read = last ? explainMessage(last, host) : "There has been no prompt since this mode was selected.";
  const first = !isOpen && last?.kind !== "task" && log.findLast(({ record }) => record.kind === "task");
  const work = joined(workRecords.filter((record) => record.task === task.id).map(explainWork));
  if (!isOpen && !first && !work) return read;
  const parts = [
    first && `The message that began this task:\n${explainMessage(first.record, host)}`,
    work && `In this task:\n${work}`,
    `Your last message:\n${isOpen ? "It is still being read." : read}`,
  ];
  return joined(parts, "\n\n");
}

function messageRow({ id, opening, record }: Logged, host: HostWording): string[] {
  const { kind, route, voiced, effect, reason, reading, followedOn, addedMs } = record;
  const letters = [...maskCredentials(opening).text.replace(/\s+/g, " ")];
  if (letters.length > OPENING_SHOWN) letters.splice(OPENING_SHOWN - 1, letters.length, "…");
  const reader = reading?.provider && `read by ${nameIn(host, reading.provider)}`;
  const [receipt, ...more] = reading?.receipts ?? [];
  return [
    timeOf(record),
    // Its first words are not stored, so after a resume its kind stands in.
    `#${id} ${letters.join("") || kind}`,
    nameIn(host, voiced ?? route),
    effect,
    `${addedMs} ms`,
    joined([nameIn(host, reason), reader, reading?.failure, followedOn && `followed on ${followedOn}`], ", "),
    joined([receipt, more.length], " +"),
  ];
}

function workRow(record: WorkRecord): string[] {
  let effect = "answer";
  if ("signal" in record)
    effect = record.isMuted ? "silent" : record.signal === "sensitive-change" ? "notice" : "advice";
  return [timeOf(record), record.after > 0 ? `#${record.after}` : "", "", effect, "", describeWork(record)];
}

export function ledgerLines(
  { log, workRecords, total }: RouterState,
  host: HostWording,
  columns = Infinity,
): string[] {
  const oldest = log[0]?.id ?? 1;
  const work = workRecords.filter(({ after }) => oldest === 1 || after >= oldest);
  const rows = [
    ...log.map((logged) => ({ id: logged.id, cells: messageRow(logged, host) })),
    ...work.map((record) => ({ id: record.after, cells: workRow(record) })),
  ]
    .sort((one, other) => one.id - other.id)
    .map(({ cells }) => cells);
  if (rows.length === 0) return ["The router has no records in this session."];
  const heads = rows.some((row) => row[HEADS.length - 1]) ? HEADS : HEADS.slice(0, -1);
  const table = formatTable([heads, ...rows.map((row) => row.slice(0, heads.length))]).split("\n");
  return [
    `messages ${total.messages} · advice given ${total.advice}, followed ${total.followed} · notices ${total.notice}`,
    `time added ${total.addedMs} ms · fallbacks ${total.fallback}`,
    // A table that does not fit would lose its reasons, so its rows become plain lines, which can wrap.
    ...(table.every((line) => line.length <= columns) ? table : rows.map((row) => joined(row, " · "))),
  ];
}
