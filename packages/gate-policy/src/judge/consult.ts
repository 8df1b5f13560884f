import type { AskResult, Clock, JevError, JudgeRequest, OpenJudge, Questions } from "@evenhand/jev-client";
import type { GateConfig } from "../config/config.ts";
import type { Host } from "../hosts/resolve-host.ts";
import { asId, type JudgmentReceipt } from "../receipts/receipts.ts";
import { failureOf, type JudgeFailure } from "./failure.ts";

type RequestFields = Pick<
  JudgmentReceipt,
  "mode" | "fallback" | "backend" | "model" | "usage" | "requestId" | "fallbackReason" | "cause"
>;

/** The answers or the failure, and what a receipt says of the request. */
type Consulted<Qs extends Questions> = { readonly fields: RequestFields } & (
  | { readonly result: AskResult<Qs>; readonly failure?: undefined }
  | { readonly result?: undefined; readonly failure: JudgeFailure }
);

/** Never rejects. */
export async function consult<Qs extends Questions>(
  { host, clock }: { readonly host: Host; readonly clock: Clock },
  judge: OpenJudge,
  { mode, fallback }: GateConfig,
  request: JudgeRequest<Qs>,
): Promise<Consulted<Qs>> {
  const startedAt = clock.now();
  const { provider } = judge;
  const common = () => ({
    mode,
    fallback,
    provider: provider === "typesafe" ? undefined : asId(provider),
    startedAt: new Date(startedAt).toISOString(),
    durationMs: Math.max(0, clock.now() - startedAt),
  });
  try {
    const result = (await judge.ask(request)) as AskResult<Qs>;
    const { model = judge.model, usage, requestId } = result;
    const backend = provider === "host" || provider === "chat" ? provider : "typesafe";
    return {
      result,
      fields: { ...common(), backend, model: asId(model), usage, requestId: asId(requestId) },
    };
  } catch (error) {
    const failure = failureOf(host, judge, error as JevError);
    const { usage } = error as JevError;
    return {
      failure,
      fields: { ...common(), backend: "fallback", usage, fallbackReason: failure.code, cause: failure.cause },
    };
  }
}
