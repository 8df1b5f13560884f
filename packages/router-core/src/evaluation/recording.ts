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
import { FEATURES } from "../model/route.ts";
import { pollOfAnswers } from "../reading/option-reader.ts";
import type { ModelReader, Poll, Survey } from "../reading/reader.ts";
import { checkPoll, MAX_RECEIPT_LENGTH } from "../reading/reading.ts";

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

function pollOf(record: RecordedAnswers): Poll {
  const { answers, wallMs, calls = 1, usage } = record;
  return { ...pollOfAnswers(record, answers), wallMs, calls, usage };
}

/** How many questions got a usable answer. A reading that failed counts for less than any that did not. */
function worthOf(record: RecordedAnswers): number {
  const poll = pollOf(record);
  const { failure, answered } = checkPoll(FEATURES, Object.keys(poll.answers), poll);
  return failure ? -1 : answered;
}

export const hasFailed = (record: RecordedAnswers): boolean => worthOf(record) < 0;

function answersIn({ questions }: Survey, poll: Poll): RecordedAnswers["answers"] {
  const token = (value: unknown, max?: number): string | undefined => toToken(value, max) ?? undefined;
  const answers = Object.keys(questions).flatMap((subject) => {
    const { yesFirst = null, noFirst = null, strength } = poll.answers[subject] ?? {};
    return [
      { id: `${subject}_a`, choice: yesFirst, strength: strength ?? undefined },
      { id: `${subject}_b`, choice: noFirst, strength: strength ?? undefined },
    ];
  });
  return answers.map((answer, index) => ({
    ...answer,
    provider: poll.failure === "wrong_provider" ? (token(poll.provider) ?? "unknown") : undefined,
    model: token(poll.model),
    receipt: token(poll.receipts?.[index], MAX_RECEIPT_LENGTH),
    failure: answer.choice ? undefined : (token(poll.failure) ?? "unknown"),
  }));
}

export function withRecording(
  reader: ModelReader,
  key: string,
  keep: (record: RecordedAnswers) => void,
): ModelReader {
  return {
    ...reader,
    async poll(survey) {
      const poll = await reader.poll(survey);
      keep(
        keyedAnswers.create({
          keyId: idOf(key),
          stateDigest: keyedDigest(survey.state, key),
          provider: reader.provider,
          needsReceipt: false,
          wallMs: Math.round(poll.wallMs ?? 0),
          calls: poll.calls,
          usage: poll.usage ?? undefined,
          answers: answersIn(survey, poll),
        }),
      );
      return poll;
    },
  };
}

/** Of several readings of one excerpt the fullest counts, and the latest of those. Its latency is that of the real run. */
export function replay(
  records: readonly RecordedAnswers[],
  provider: string,
  key: string | undefined,
): ModelReader {
  const ranked = records
    .map((record) => ({ record, worth: worthOf(record) }))
    .sort((a, b) => a.worth - b.worth);
  const rankByState = new Map(ranked.map(({ record }, rank) => [record.stateDigest, rank]));
  return {
    kind: "model",
    provider,
    async poll({ state }) {
      const digests = [digest(state), ...(key ? [keyedDigest(state, key)] : [])];
      const record = ranked[Math.max(...digests.map((each) => rankByState.get(each) ?? -1))]?.record;
      return record ? pollOf(record) : { answers: {}, failure: "not_recorded" };
    },
  };
}
