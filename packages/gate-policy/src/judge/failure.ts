import { explainFailure, type JevError, type OpenJudge } from "@evenhand/jev-client";
import type { Host } from "../hosts/resolve-host.ts";

/** Why no answer was had. */
export interface JudgeFailure {
  /** The stable code in receipts, such as `typesafe_http_429` or `host_timeout`. */
  readonly code: string;
  /** The client's finer code. */
  readonly cause: string;
  /**
   * The judge is up, and only this text or this answer failed. No fallback applies then: otherwise a long text, or one
   * that a firewall refuses, would be enough to open the gate.
   */
  readonly isAboutText: boolean;
  /** The cause and the remedy, for the person. */
  readonly text: string;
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

/** Every System One server keeps the codes that begin with `typesafe`. */
function codeOf(host: Host, { provider }: OpenJudge, { code, status = 0 }: JevError): string {
  if (code === "cancelled" || host.failures?.[code]) return code;
  const prefix = ["host", "chat", "none"].includes(provider) ? provider : "typesafe";
  return `${prefix}_${CODES[code] ?? (status >= 300 ? `http_${status}` : "request_failed")}`;
}

/** Only the host knows where its keys are set. */
function keyRemedy(
  { remedies, keyRemedies }: Host,
  { keyOwner }: OpenJudge,
  { code }: JevError,
): string | undefined {
  if (!keyOwner || (code !== "missing_key" && code !== "authentication")) return undefined;
  const [cause, remedy] =
    code === "missing_key"
      ? ["There is no API key.", remedies.missingKey]
      : ["The API key is missing or was refused.", remedies.refusedKey];
  return `${cause} ${keyRemedies?.[keyOwner] ?? remedy}`;
}

export function failureOf(host: Host, judge: OpenJudge, error: JevError): JudgeFailure {
  const code = codeOf(host, judge, error);
  const words =
    host.failures?.[code] ??
    keyRemedy(host, judge, error) ??
    explainFailure(error.proxyFault ?? error.code, judge) ??
    "The judge gave no usable answer.";
  return {
    code,
    cause: error.code,
    isAboutText: error.blame === "request" || error.code === "model_thinks",
    text: `${words} (${code})`,
  };
}
