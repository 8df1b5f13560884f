import { JevError } from "../http/jev-error.ts";
import type { HttpResponse } from "../http/transport.ts";
import type {
  Completion,
  CompletionRequest,
  JudgeReply,
  JudgeRequest,
  JudgeSettings,
  OpenJudge,
} from "../judges/judge.ts";
import { judgeWith } from "../judges/open-judge.ts";
import { countOf, fieldsOf, isRecord, mapValues, parseJson, textOf } from "../system-one/fields.ts";
import { labelsOf, type Question } from "../system-one/questions.ts";
import { classify, retryAfterMs } from "../system-one/read-failure.ts";
import type { DecisionQuestion, SdkModel } from "./contract.ts";

/** The SDK's errors quote the request, so only their kind is kept. */
function rethrow(error: unknown): never {
  const { name, statusCode, responseHeaders, responseBody, message } = fieldsOf(error);
  if (/LoadAPIKey/.test(String(name)))
    throw new JevError("missing_key", "The model's provider has no API key.");
  const status = countOf(statusCode);
  if (!status || status < 300) throw error;
  const body = textOf(responseBody) ?? String(message);
  const response = { status, headers: fieldsOf(responseHeaders), body } as HttpResponse;
  const details = { status, retryAfterMs: retryAfterMs(response, Date.now()) };
  throw new JevError(
    classify(response, parseJson(body)),
    `The provider answered with HTTP ${status}.`,
    details,
  );
}

const call = async (method: () => PromiseLike<unknown>): Promise<Record<string, unknown>> =>
  fieldsOf(await method().then(undefined, rethrow));

/** Older versions of the contract give a number, and newer ones an object with a total. */
function usageOf(sent: unknown): { inputTokens: number; outputTokens: number } {
  const total = (tokens: unknown): number => countOf(tokens) ?? countOf(fieldsOf(tokens).total) ?? 0;
  return { inputTokens: total(fieldsOf(sent).inputTokens), outputTokens: total(fieldsOf(sent).outputTokens) };
}

async function complete(
  model: Extract<SdkModel, { doGenerate: unknown }>,
  { system, prompt, signal }: CompletionRequest,
): Promise<Completion> {
  const messages = [
    { role: "system", content: system },
    { role: "user", content: [{ type: "text", text: prompt }] },
  ];
  const { content, usage } = await call(() =>
    model.doGenerate({ prompt: messages, temperature: 0, reasoning: "none", abortSignal: signal } as never),
  );
  const texts = [content]
    .flat()
    .map(fieldsOf)
    .map(({ type, text }) => (type === "text" ? text : ""));
  return { text: texts.join(""), model: model.modelId, usage: usageOf(usage) };
}

/** Options are the keys of an object there, and JavaScript would put integer keys back in order. */
const keyOf = (label: string): string => (/^#*\d+$/.test(label) ? `#${label}` : label);

function sdkQuestion(question: Question): DecisionQuestion {
  const { instructions } = question;
  if (question.type === "bool") return { type: "boolean", instructions, criteria: question.criteria };
  if (question.type === "score") return { type: "score", instructions, criteria: question.levels };
  const criteria = question.options.map(({ label, description = null }) => [keyOf(label), description]);
  return { type: "choice", instructions, criteria: Object.fromEntries(criteria) };
}

function ownAnswer(id: string, question: Question, sent: Record<string, unknown>): object {
  if (sent.type === "refusal") throw new JevError("refusal", `The model refused "${id}".`, { question: id });
  if (question.type !== "choice") return sent;
  const labels = labelsOf(question);
  const { probabilities } = sent;
  return {
    choice: labels.find((label) => keyOf(label) === sent.choice),
    probabilities: isRecord(probabilities)
      ? Object.fromEntries(labels.map((label) => [label, probabilities[keyOf(label)]]))
      : undefined,
  };
}

async function decide(
  model: Extract<SdkModel, { doDecide: unknown }>,
  { state, questions, signal }: JudgeRequest,
): Promise<JudgeReply> {
  const request = {
    state: [typeof state === "string" ? { type: "text", text: state } : { type: "json", value: state }],
    questions: mapValues(questions, sdkQuestion),
    abortSignal: signal,
  };
  const { answers, usage, response } = await call(() => model.doDecide(request as never));
  return {
    answers: mapValues(questions, (question, id) => ownAnswer(id, question, fieldsOf(fieldsOf(answers)[id]))),
    model: textOf(fieldsOf(response).modelId) ?? model.modelId,
    usage: usage ? usageOf(usage) : undefined,
  };
}

/** Any decision model or language model of the AI SDK as a judge. A language model is asked every question in both orders. */
export function modelJudge(
  model: SdkModel,
  settings: Pick<JudgeSettings, "timeoutMs" | "maxConcurrency" | "purpose"> = {},
): OpenJudge {
  if (!(model instanceof Object && ("doDecide" in model || "doGenerate" in model)))
    throw new JevError(
      "invalid_config",
      'Give a model object, such as openai("gpt-5") or gateway("openai/gpt-5"), and not its name.',
    );
  const name = `${model.provider}/${model.modelId}`;
  if ("doGenerate" in model)
    return judgeWith({ ...settings, model: name, complete: (request) => complete(model, request) });
  const judge = { model: name, ask: (request: JudgeRequest) => decide(model, request) };
  return judgeWith({ ...settings, judge });
}
