import type { JevError, Usage } from "../../http/jev-error.ts";
import type { LocateResult, Model } from "../answers.ts";
import { withOwnLabels } from "../label-order.ts";
import type { Provider } from "../providers.ts";
import type { NamedQuestion } from "../request/write-request.ts";
import type { Settings } from "../settings.ts";
import { asId, type Exchange, errorIn, readJson, requestIdOf, unlessSecret } from "./exchange.ts";
import { countOf, fieldsOf, isRecord, textOf } from "./fields.ts";
import { problemIn, serverText } from "./problem.ts";
import { readAnswer } from "./read-answer.ts";
import { versionAdvice } from "./read-failure.ts";

/** vLLM says how much of the model's probability was on the labels at all. */
function labelMassOf(diagnostics: unknown, id: string): number | undefined {
  const mass = fieldsOf(fieldsOf(diagnostics)[id]).label_mass;
  return typeof mass === "number" && mass >= 0 ? Math.min(1, mass) : undefined;
}

function withoutAnswers(
  exchange: Exchange,
  json: unknown,
  questions: readonly NamedQuestion[],
  provider: Provider,
): JevError {
  const ids = questions
    .slice(0, 5)
    .map(([id]) => `"${id}"`)
    .join(", ");
  // LM Studio answers a route that it lacks with a 200.
  if (problemIn(json).message.startsWith("Unexpected endpoint"))
    return errorIn(
      exchange,
      "not_found",
      `Nothing is at ${exchange.url}.${versionAdvice(exchange.url, provider)}`,
    );
  if ("result" in fieldsOf(json)) {
    return errorIn(
      exchange,
      "unsupported_dialect",
      "The reply is in Cloudflare's wrapper, which is not supported.",
    );
  }
  return errorIn(
    exchange,
    "invalid_response",
    `The reply has no answers to ${ids}.${serverText(exchange, json)}`,
  );
}

function usageOf(sent: unknown): Usage | undefined {
  if (!isRecord(sent)) return undefined;
  const [inputTokens, outputTokens] = [countOf(sent.input_tokens), countOf(sent.output_tokens)];
  return {
    ...(inputTokens !== undefined && { inputTokens }),
    ...(outputTokens !== undefined && { outputTokens }),
  };
}

export function readReply(
  exchange: Exchange,
  questions: readonly NamedQuestion[],
  settings: Settings,
): LocateResult {
  const json = readJson(exchange);
  const reply = fieldsOf(json);
  const sent = reply.answers;
  if (!isRecord(sent)) throw withoutAnswers(exchange, json, questions, settings.provider);
  const usage = usageOf(reply.usage);
  if ("providerMetadata" in reply || Object.values(sent).some((raw) => fieldsOf(raw).type === "boolean")) {
    const message =
      "The reply is in Vercel's /v1/evaluate dialect. Use the provider `vercel`, whose URL ends in /typesafe.";
    throw errorIn(exchange, "unsupported_dialect", message);
  }
  if (fieldsOf(reply.usage).truncated === true)
    throw errorIn(exchange, "state_truncated", "The server answered without reading all of the state.", {
      usage,
    });

  const answers = questions.map(([id, question]) => {
    const raw = Object.hasOwn(sent, id) ? sent[id] : undefined;
    if (fieldsOf(raw).type === "refusal")
      throw errorIn(exchange, "refusal", `The model refused "${id}".`, { question: id, usage });
    const labelled = withOwnLabels(raw, question, settings.provider);
    const answer = readAnswer(labelled, question, settings, labelMassOf(reply.diagnostics, id));
    if (!("flaw" in answer)) return [id, answer] as const;
    const details = { question: id, usage, blame: answer.blame };
    throw errorIn(exchange, "invalid_answer", `The answer to "${id}" ${answer.flaw}.`, details);
  });
  return {
    answers: Object.fromEntries(answers),
    model: unlessSecret(textOf(reply.model), settings.credentials),
    usage,
    requestId: unlessSecret(requestIdOf(exchange.response) ?? asId(reply.id), settings.credentials),
  };
}

/** TypeSafe lists `models` by name, and gateways `data` by id. */
export function readModels(exchange: Exchange): Model[] {
  const json = readJson(exchange);
  const list = [fieldsOf(json).models, fieldsOf(json).data].find(Array.isArray);
  const models = list?.map(fieldsOf).map(({ id, name, description, release_date }) => ({
    name: textOf(id) ?? textOf(name) ?? "",
    description: textOf(description),
    releaseDate: textOf(release_date),
  }));
  if (models?.every(({ name }) => name !== "")) return models;
  throw errorIn(
    exchange,
    "invalid_response",
    `The reply has no list of models.${serverText(exchange, json)}`,
  );
}
