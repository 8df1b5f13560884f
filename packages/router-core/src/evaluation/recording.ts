import { type Clock, systemClock } from "@evenhand/jev-client/timing";
import {
  defineRecord,
  digest,
  field,
  keyedDigest,
  type RecordFormat,
  type RecordOf,
  toToken,
} from "@evenhand/ledger";
import * as z from "zod/mini";
import { checkReply, MAX_RECEIPT_LENGTH } from "../reading/check-reply.ts";
import { SUBJECTS, surveyOf } from "../reading/questions.ts";
import type { Answer, OptionReader, ReaderRequest } from "../reading/reader.ts";
import { failedReply } from "../reading/replies.ts";

const shape = {
  stateDigest: field.digest(),
  provider: field.token(),
  needsReceipt: z.boolean(),
  wallMs: field.millis(),
  calls: z.optional(field.count()),
  usage: z.optional(z.strictObject({ inputTokens: field.count(), outputTokens: field.count() })),
  answers: z.array(
    z.strictObject({
      id: field.token(),
      choice: z.nullable(z.enum(["yes", "no"])),
      strength: z.optional(field.probability()),
      provider: z.optional(field.token()),
      model: z.optional(field.token()),
      receipt: z.optional(field.token(MAX_RECEIPT_LENGTH)),
      failure: z.optional(field.token()),
    }),
  ),
};
const unkeyedAnswers = defineRecord({ name: "recorded-answers", version: 1, shape });
const keyedAnswers = defineRecord({
  name: "recorded-answers",
  version: 2,
  shape: { keyId: field.digest(), ...shape },
});

/** A reader's answers about one excerpt, which is kept only as a digest. */
export type RecordedAnswers = RecordOf<typeof unkeyedAnswers> | RecordOf<typeof keyedAnswers>;

export const recordedAnswers: RecordFormat<RecordedAnswers> = {
  read: (value) => ((value as { v?: unknown } | null)?.v === 1 ? unkeyedAnswers : keyedAnswers).read(value),
};

/** Tells keys apart, and reveals nothing of one. */
const idOf = (key: string): string => keyedDigest("key id", key);

export function replayableWith(key: string | undefined): (record: RecordedAnswers) => boolean {
  const keyId = key && idOf(key);
  return (record) => record.v === 1 || record.keyId === keyId;
}

/** How many questions got a usable answer. A reading that failed counts for less than any that did not. */
function worthOf(record: RecordedAnswers): number {
  const subjects = SUBJECTS.filter((subject) => record.answers.some(({ id }) => id.startsWith(subject)));
  const { failure, answered } = checkReply(record, surveyOf(subjects), record, record.wallMs);
  return failure ? -1 : answered;
}

export const hasFailed = (record: RecordedAnswers): boolean => worthOf(record) < 0;

function withoutFreeText(answer: Answer): RecordedAnswers["answers"][number] {
  const orUnknown = (value: string | undefined): string | undefined =>
    value ? (toToken(value) ?? "unknown") : undefined;
  return {
    id: answer.id,
    choice: answer.choice === "yes" || answer.choice === "no" ? answer.choice : null,
    strength: answer.strength,
    provider: orUnknown(answer.provider),
    model: toToken(answer.model) ?? undefined,
    receipt: toToken(answer.receipt, MAX_RECEIPT_LENGTH) ?? undefined,
    failure: orUnknown(answer.failure),
  };
}

export function withRecording(
  reader: OptionReader,
  key: string,
  keep: (record: RecordedAnswers) => void,
): OptionReader {
  const { provider, needsReceipt = false } = reader;
  async function ask(request: ReaderRequest): ReturnType<OptionReader["ask"]> {
    const startedAt = performance.now();
    const reply = await reader.ask(request);
    const wallMs = Math.round(performance.now() - startedAt);
    const answers = reply.answers.map(withoutFreeText);
    keep(
      keyedAnswers.create({
        ...reply,
        answers,
        keyId: idOf(key),
        stateDigest: keyedDigest(request.state, key),
        provider,
        needsReceipt,
        wallMs,
      }),
    );
    return reply;
  }
  return { ...reader, ask };
}

/**
 * Of several readings of one excerpt the fullest counts, and the latest of those. The clock moves only by the recorded
 * times, so a replay reports the latency of the real run.
 */
export function replay(
  records: readonly RecordedAnswers[],
  like: RecordedAnswers,
  key: string | undefined,
): { reader: OptionReader; clock: Clock } {
  const ranked = records
    .map((record) => ({ record, worth: worthOf(record) }))
    .sort((a, b) => a.worth - b.worth);
  const rankByState = new Map(ranked.map(({ record }, rank) => [record.stateDigest, rank]));
  let now = 0;
  const reader: OptionReader = {
    kind: "options",
    provider: like.provider,
    needsReceipt: like.needsReceipt,
    deadlineMs: 1000,
    async ask({ state, questions }) {
      const digests = [digest(state), ...(key ? [keyedDigest(state, key)] : [])];
      const record = ranked[Math.max(...digests.map((each) => rankByState.get(each) ?? -1))]?.record;
      now += record?.wallMs ?? 0;
      return record ?? failedReply(questions, "not_recorded");
    },
  };
  return { reader, clock: { ...systemClock, now: () => now } };
}
