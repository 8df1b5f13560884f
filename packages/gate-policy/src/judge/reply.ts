// What came back from the judge: answers, or a failure with its code and its remedy.
import { explainFailure, type JevError, type JudgeResult, type OpenJudge } from "@evenhand/jev-client";
import { toToken } from "@evenhand/ledger";
import type { GateConfig } from "../config/config.ts";
import type { Host } from "../hosts/host.ts";
import type { Fallback } from "../model/words.ts";
import { asId, type JudgmentReceipt } from "../receipts/receipts.ts";

/** Why no answer was had. */
export interface JudgeFailure {
  /** The stable code in receipts, such as `typesafe_http_429` or `host_timeout`. */
  readonly code: string;
  readonly error: JevError;
  /**
   * The judge is up, and only this text or this answer failed. No fallback applies then: otherwise a long text, or one
   * that a firewall refuses, would be enough to open the gate.
   */
  readonly isAboutText: boolean;
  /** The cause and the remedy, for the person. */
  readonly text: string;
}

/** One of `result` and `failure` is set. */
export interface Reply {
  readonly judge: OpenJudge;
  readonly startedAt: number;
  readonly endedAt: number;
  readonly result?: JudgeResult;
  readonly failure?: JudgeFailure;
}

const CODES: Readonly<Record<string, string>> = {
  paused: "paused",
  missing_key: "credential_unavailable",
  timeout: "timeout",
  not_json: "json_invalid",
  invalid_response: "response_invalid",
  unsupported_dialect: "response_invalid",
  invalid_answer: "answer_invalid",
  refusal: "answer_invalid",
  state_truncated: "answer_invalid",
};

/** Every System One server keeps TypeSafe's name in codes and receipts. */
const backendOf = ({ provider }: OpenJudge): string =>
  ["host", "chat", "none"].includes(provider) ? provider : "typesafe";

/** Only the host knows where its keys are set. */
function keyRemedy(
  { remedies, keyRemedies }: Host,
  { keyOwner }: OpenJudge,
  cause: string,
): string | undefined {
  if (!keyOwner) return undefined;
  const own = keyRemedies?.[keyOwner];
  if (cause === "missing_key") return `There is no API key. ${own ?? remedies.missingKey}`;
  if (cause === "authentication")
    return `The API key is missing or was refused. ${own ?? remedies.refusedKey}`;
}

export function failureOf(host: Host, judge: OpenJudge, error: JevError): JudgeFailure {
  const { code: cause, status = 0 } = error;
  const hostWords = host.failures?.[cause];
  const code =
    cause === "cancelled" || hostWords
      ? cause
      : `${backendOf(judge)}_${CODES[cause] ?? (status >= 300 ? `http_${status}` : "request_failed")}`;
  const words =
    hostWords ??
    keyRemedy(host, judge, cause) ??
    explainFailure(error.proxyFault ?? cause, judge) ??
    "The judge gave no usable answer.";
  return {
    code,
    error,
    isAboutText: error.blame === "request" || cause === "model_thinks",
    text: `${words} (${code})`,
  };
}

export function actionOnFailure(
  { code, isAboutText }: JudgeFailure,
  fallback: Fallback,
): "cancelled" | "unanswered" | `unavailable_${Fallback}` {
  if (code === "cancelled") return code;
  return isAboutText ? "unanswered" : `unavailable_${fallback}`;
}

/** A judge that refuses the key or the request is up. Taking that for an outage would leave a rule dead for good. */
export const isOutage = ({ blame, retryable, status = 0 }: JevError): boolean =>
  blame === "service" && (retryable || status < 300 || status >= 500);

const asCount = (value: unknown): number | undefined =>
  Number.isSafeInteger(value) && Number(value) >= 0 ? Number(value) : undefined;

/** What a receipt says of the request. A program's own judge or model may put anything in a code or a count. */
export function requestFields(
  { judge, startedAt, endedAt, result, failure }: Reply,
  { mode, fallback }: GateConfig,
) {
  const { usage } = result ?? failure?.error ?? {};
  return {
    mode,
    fallback,
    backend: (result ? backendOf(judge) : "fallback") as JudgmentReceipt["backend"],
    provider: judge.provider === "typesafe" ? undefined : asId(judge.provider),
    startedAt: new Date(startedAt).toISOString(),
    durationMs: Math.max(0, endedAt - startedAt),
    model: result && asId(result.model ?? judge.model),
    usage: usage && { inputTokens: asCount(usage.inputTokens), outputTokens: asCount(usage.outputTokens) },
    requestId: asId(result?.requestId),
    fallbackReason: failure?.code,
    cause: toToken(failure?.error.code) ?? undefined,
  };
}
