import type { AskResult, Content, JevError, OpenJudge, Questions } from "@evenhand/jev-client";
import type { GateConfig } from "../config/config.ts";
import type { Host } from "../hosts/resolve-host.ts";
import { asId, type RequestFields } from "../receipts/receipts.ts";
import { failureOf, type JudgeFailure } from "./failure.ts";

export interface Request<Qs extends Questions> {
  readonly state: Content;
  readonly questions: Qs;
  readonly signal?: AbortSignal | undefined;
  /** Gives up at once on a judge that has timed out, and shows no sign of life. */
  readonly skipIfSilent?: boolean;
}

/** The answers or the failure, and what a receipt says of the request. */
export type Consulted<Qs extends Questions> = { readonly fields: RequestFields } & (
  | { readonly result: AskResult<Qs>; readonly failure?: undefined }
  | { readonly result?: undefined; readonly failure: JudgeFailure }
);

interface Circumstances {
  readonly host: Host;
  readonly judge: OpenJudge;
  readonly config: GateConfig;
  now(): number;
}

/** Never rejects. */
export async function consult<Qs extends Questions>(
  { host, judge, config: { mode, fallback }, now }: Circumstances,
  request: Request<Qs>,
): Promise<Consulted<Qs>> {
  const startedAt = now();
  const { provider } = judge;
  const common = () => ({
    mode,
    fallback,
    provider: provider === "typesafe" ? undefined : asId(provider),
    startedAt: new Date(startedAt).toISOString(),
    durationMs: Math.max(0, now() - startedAt),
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
