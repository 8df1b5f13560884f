import { defineRecord, field, type RecordFormat, type RecordOf } from "@evenhand/ledger";
import * as z from "zod/mini";
import { RECEIPT_PREFIX } from "../hosts/host.ts";
import {
  CHECKPOINTS,
  DECISION_MODES,
  DISPOSITIONS,
  FALLBACKS,
  HOLD_REASONS,
  KINDS,
  MAX_ID_LENGTH,
  MAX_LABEL_LENGTH,
  MODES,
  SCOPES,
  VERIFICATION_DEPTHS,
  YES_NO,
} from "../model/words.ts";

function defineReceipts() {
  const define = <Shape extends z.core.$ZodShape>(kind: string, shape: Shape) =>
    defineRecord({ name: `${RECEIPT_PREFIX}${kind}-v1`, version: 1, versionKey: "version", shape });
  // Whatever the earliest receipts of these types lack is optional here, so that those still open.
  const id = field.token(MAX_ID_LENGTH);
  const label = field.label(MAX_LABEL_LENGTH);
  const common = { sessionId: id, recordedAt: field.timestamp() };
  const request = {
    ...common,
    mode: z.enum(MODES),
    fallback: z.enum(FALLBACKS),
    // `typesafe` is any System One server. `provider` says which, unless it is TypeSafe itself.
    backend: z.enum(["typesafe", "host", "chat", "fallback"]),
    provider: z.optional(field.token()),
    traceId: z.optional(id),
    judgmentId: z.optional(id),
    startedAt: z.optional(field.timestamp()),
    durationMs: z.optional(field.millis()),
    model: z.optional(id),
    usage: z.optional(
      z.strictObject({ inputTokens: z.optional(field.count()), outputTokens: z.optional(field.count()) }),
    ),
    requestId: z.optional(id),
    fallbackReason: z.optional(field.token()),
    cause: z.optional(field.token()),
  };
  const UNANSWERED = ["unavailable_continue", "unavailable_block", "cancelled", "unanswered"] as const;
  return {
    preflight: define("preflight", {
      ...request,
      turnId: id,
      promptDigest: field.digest(),
      action: z.enum(["observed", "policy_injected", ...UNANSWERED]),
      sharedPreflight: z.optional(z.boolean()),
      // The judge saw only the two ends of a long prompt, or no text at all.
      promptCut: z.optional(z.boolean()),
      signals: z.optional(
        z.strictObject({
          decisionMode: z.enum(DECISION_MODES),
          decisionModeConfidence: field.probability(),
          reasoningDepth: z.number(),
          verificationDepth: z.enum(VERIFICATION_DEPTHS),
          additionalJevProbability: field.probability(),
        }),
      ),
      // In place of `signals`, from a general model: only what both orders agreed on.
      picks: z.optional(
        z.strictObject({
          decisionMode: z.optional(z.enum(DECISION_MODES)),
          decisionModeConfidence: z.optional(field.probability()),
          reasoningDepth: z.optional(z.number()),
          verificationDepth: z.optional(z.enum(VERIFICATION_DEPTHS)),
          additionalJev: z.optional(z.boolean()),
        }),
      ),
    }),
    judgment: define("judgment", {
      ...request,
      turnId: z.optional(id),
      checkpoint: z.enum(CHECKPOINTS),
      kind: z.enum(KINDS),
      stateDigest: field.digest(),
      questionDigest: field.digest(),
      action: z.enum(["judged", "said_no", "low_confidence", "orders_disagree", ...UNANSWERED]),
      // Only where a bool decides: the answer that opens the gate. The other one is `said_no`.
      proceedIf: z.optional(z.enum(YES_NO)),
      answer: z.optional(
        z.strictObject({
          type: z.enum([...KINDS, "noul"]),
          value: z.union([z.number(), label]),
          confidence: z.optional(field.probability()),
          probabilities: z.optional(field.distribution(MAX_LABEL_LENGTH)),
          orders: z.optional(z.array(z.strictObject({ value: label, confidence: field.probability() }))),
        }),
      ),
      // From a general model: each order's label, or null for none. There is an `answer` only if they agree.
      picks: z.optional(z.array(z.nullable(label))),
    }),
    checkpoint: define("checkpoint", {
      ...common,
      turnId: id,
      status: z.enum(DISPOSITIONS),
      scope: z.array(field.token()),
      guardScope: z.optional(z.enum(SCOPES)),
      checkpoint: z.optional(z.enum(CHECKPOINTS)),
      stateDigest: z.optional(field.digest()),
      fallbackReason: z.optional(field.token()),
    }),
    guard: define("guard", {
      ...common,
      turnId: z.optional(id),
      action: z.enum([
        ...(["blocked", "relocked", "user_allowed"] as const),
        // What came of a call's `findings`.
        ...(["asked_allowed", "asked_refused", "nobody_to_ask", "would_ask", "passed_unjudged"] as const),
      ]),
      findings: z.optional(
        z.array(z.strictObject({ code: field.token(), files: z.optional(field.count()) })),
      ),
      tool: z.optional(id),
      hold: z.optional(z.enum(HOLD_REASONS)),
    }),
  };
}

type Definitions = ReturnType<typeof defineReceipts>;
let defined: Definitions | undefined;

export type Kind = keyof Definitions;
/** A host may store `customType` apart from the rest. */
export type ReceiptOf<K extends Kind> = { readonly customType: string } & RecordOf<Definitions[K]>;

/** Reads a stored receipt of any of the four types. */
export const receiptFormat: RecordFormat<{ [K in Kind]: ReceiptOf<K> }[Kind]> = {
  read(value) {
    defined ??= defineReceipts();
    const { customType, ...data } = Object(value);
    const read = Object.values(defined)
      .find(({ name }) => name === customType)
      ?.read(data);
    if (!read) return { ok: false, problem: "unknown-version" };
    return read.ok ? { ok: true, record: { customType, ...read.record } } : read;
  },
};
