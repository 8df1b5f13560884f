// `why` and the ledger: the records, in words.
import { maskCredentials } from "@evenhand/jev-client/secrets";
import { formatTable } from "@evenhand/ledger";
import type { HostProfile, HostWording } from "../../hosts/host-profile.ts";
import { nameIn } from "../../hosts/names.ts";
import type { OfferAnswer } from "../choices.ts";
import type { ObservationRecord, WorkRecord } from "../record-formats.ts";
import { lastLogged } from "../records.ts";
import type { Logged, RouterState } from "../state.ts";
import { explainInHost } from "./explain-record.ts";

const HEADS = ["time", "message", "route", "effect", "added", "why", "receipt"];
const OPENING_SHOWN = 24;

const ANSWERS: Readonly<Record<OfferAnswer, string>> = {
  effort: "more effort was accepted",
  review: "a review was accepted",
  always: "accepted, now and from now on",
  never: "declined, now and from now on",
  dismiss: "declined",
};

/** What was noticed, and what came of it. */
function findingOf({ signal, count }: ObservationRecord): [string, string] {
  const stopPatching = "The agent was told to stop patching, state the cause and test it.";
  if (signal === "stuck-check") return [`stuck: the same failure came ${count} times`, stopPatching];
  if (signal === "stuck-messages")
    return [`stuck: ${count} messages said that it is still broken`, stopPatching];
  if (signal !== "complaint") return ["a security-sensitive file changed", "A review was offered."];
  return [
    count > 1 ? `${count} complaints in a row` : "a complaint about the last change",
    "The agent was asked to reproduce it first.",
  ];
}

function describeWork(record: WorkRecord): string {
  if ("signal" in record) return `${findingOf(record)[0]}${record.isSubagent ? ", in a subagent" : ""}`;
  return `${record.topic} offer: ${ANSWERS[record.answer]}${record.isStanding ? ", by your standing choice" : ""}`;
}

const timeOf = ({ at }: { readonly at: string }): string => new Date(at).toTimeString().slice(0, 8);

function explainWork(record: WorkRecord): string {
  const found = `${timeOf(record)}  ${describeWork(record)}.`;
  if (!("signal" in record)) return found;
  const silence = `It ${record.signal === "complaint" ? "came too late or " : ""}is muted, so nothing was said.`;
  return `${found} ${record.isMuted ? silence : findingOf(record)[1]}`;
}

/** The task's first message and the last one, and all that was noticed or answered in its task. */
export function why(state: RouterState, host: HostProfile): string {
  const { task, log, workRecords, pending } = state;
  const last = lastLogged(state)?.record;
  const work = workRecords.filter((record) => record.task === task.id).map(explainWork);
  const read = last ? explainInHost(last, host) : "There has been no prompt since this mode was selected.";
  const message = pending ? "It is still being read." : read;
  const first =
    pending || last?.kind === "task" ? undefined : log.findLast(({ record }) => record.kind === "task");
  const before = [
    ...(first ? [`The message that began this task:\n${explainInHost(first.record, host)}`] : []),
    ...(work.length > 0 ? [["In this task:", ...work].join("\n")] : []),
  ];
  return before.length > 0 || pending ? [...before, `Your last message:\n${message}`].join("\n\n") : message;
}

/** Its number and its first words. Those are not stored, so after a resume its kind stands in. */
function nameOf({ id, opening, record }: Logged): string {
  const letters = [...maskCredentials(opening).text.replace(/\s+/g, " ")];
  const words =
    letters.length > OPENING_SHOWN ? `${letters.slice(0, OPENING_SHOWN - 1).join("")}…` : letters.join("");
  return `#${id} ${words || record.kind}`;
}

function messageRow(logged: Logged, host: HostWording): string[] {
  const { route, voiced, effect, reason, reading, followedOn, addedMs } = logged.record;
  const reader = reading?.provider && `read by ${nameIn(host, reading.provider)}`;
  const details = [nameIn(host, reason), reader, reading?.failure, followedOn && `followed on ${followedOn}`];
  const [receipt = "", ...more] = reading?.receipts ?? [];
  return [
    ...[timeOf(logged.record), nameOf(logged), nameIn(host, voiced ?? route), effect, `${addedMs} ms`],
    details.filter(Boolean).join(", "),
    more.length > 0 ? `${receipt} +${more.length}` : receipt,
  ];
}

function workRow(record: WorkRecord): string[] {
  const said = (found: ObservationRecord): string =>
    found.signal === "sensitive-change" ? "notice" : "advice";
  const effect = "signal" in record ? (record.isMuted ? "silent" : said(record)) : "answer";
  return [timeOf(record), record.after > 0 ? `#${record.after}` : "", "", effect, "", describeWork(record)];
}

/** A table that does not fit would lose its reasons, so its rows become plain lines, which can wrap. */
function layOut(rows: readonly string[][], columns: number): string[] {
  const width = rows.some((row) => row[HEADS.length - 1]) ? HEADS.length : HEADS.length - 1;
  const table = formatTable([HEADS, ...rows].map((row) => row.slice(0, width))).split("\n");
  if (table.every((line) => line.length <= columns)) return table;
  return rows.map((row) => row.filter(Boolean).join(" · "));
}

export function ledgerLines(
  { log, workRecords, total }: RouterState,
  host: HostWording,
  columns = Number.POSITIVE_INFINITY,
): string[] {
  if (log.length + workRecords.length === 0) return ["The router has no records in this session."];
  const oldest = log[0]?.id ?? 1;
  const rows = [
    ...log.map((logged) => ({ id: logged.id, cells: messageRow(logged, host) })),
    ...workRecords.flatMap((work) =>
      oldest === 1 || work.after >= oldest ? { id: work.after, cells: workRow(work) } : [],
    ),
  ].sort((one, other) => one.id - other.id);
  return [
    `messages ${total.messages} · advice given ${total.advice}, followed ${total.followed} · notices ${total.notices}`,
    `time added ${total.addedMs} ms · fallbacks ${total.fallbacks}`,
    ...layOut(
      rows.map(({ cells }) => cells),
      columns,
    ),
  ];
}
