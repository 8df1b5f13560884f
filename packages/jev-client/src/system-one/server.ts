import { JevError } from "../http/jev-error.ts";
import type { Call } from "../http/queue.ts";
import type { Model } from "./answers.ts";
import { fieldsOf, isRecord, mapValues, textOf } from "./fields.ts";
import type { Reply } from "./orders.ts";
import { PROVIDERS } from "./providers.ts";
import type { Ballot, BoxQuestions } from "./questions.ts";
import { invalidAnswer, readAnswer } from "./read-answer.ts";
import { problemIn, refusal } from "./read-failure.ts";
import { send } from "./send.ts";
import type { Settings } from "./settings.ts";
import { writeRequest } from "./write-request.ts";

const rootOf = ({ baseUrl }: Settings): string =>
  baseUrl.replace(/\/(?:v1(?:\/systemone)?|alpha\/decisions)$/, "");

/** Adds only what is missing, so a root, a URL ending in `/v1` and a full endpoint all work. */
export const endpointOf = (settings: Settings): string =>
  settings.baseUrl.endsWith("/decisions") ? settings.baseUrl : `${rootOf(settings)}/v1/systemone`;

function readAnswers(
  reply: Record<string, unknown>,
  questions: BoxQuestions,
  settings: Settings,
): Reply["answers"] {
  const { answers: sent, diagnostics, usage, result, providerMetadata } = reply;
  const isVercels =
    providerMetadata || Object.values(fieldsOf(sent)).some((answer) => fieldsOf(answer).type === "boolean");
  // Cloudflare wraps the whole reply.
  if (sent ? isVercels : result !== undefined) throw refusal("unsupported_dialect");
  // LM Studio answers a route that it lacks with a 200.
  if (!sent && problemIn(reply).message.startsWith("Unexpected endpoint")) throw refusal("not_found");
  if (!isRecord(sent))
    throw new JevError("invalid_response", `The reply has no answer to "${Object.keys(questions)[0]}".`);
  if (fieldsOf(usage).truncated === true)
    throw new JevError("state_truncated", "The server answered without reading all of the state.");

  return mapValues(questions, (question, id) => {
    const raw = fieldsOf(sent[id]);
    if (raw.type === "refusal") throw new JevError("refusal", `The model refused "${id}".`, { question: id });
    const answer = readAnswer(id, raw, question, settings);
    if (!answer) throw invalidAnswer(id, `is missing, or is no valid ${question.type} for that question`);
    // vLLM says how much of the model's probability was on the labels at all.
    const mass = fieldsOf(fieldsOf(diagnostics)[id]).label_mass;
    if (typeof mass !== "number" || mass < 0 || answer.type === "box") return answer;
    const labelMass = Math.min(1, mass);
    // The probabilities total 1 even if the model was about to say something else, so a confidence made of them is too high.
    const isInflated = answer.type !== "bool" && settings.provider.confidenceScale === "other";
    return { ...answer, labelMass, ...(isInflated && { confidence: answer.confidence * labelMass }) };
  }) as Reply["answers"];
}

/** Checks and writes a request at once, and gives the function that sends it. */
type Prepare = (ballot: Ballot, model?: string) => (call: Call) => Promise<Reply>;

/** Asks a System One server, with the options in exactly the order given. */
export function askServer(given: Settings): Prepare {
  const url = endpointOf(given);
  let known = given;
  const prepare: Prepare = (ballot, model = given.model) => {
    const settings = known;
    const { body, headers } = writeRequest(ballot, settings.provider, model);
    return async (call) => {
      const result = await send(settings, call, { url, body, headers }, (reply, receipt, response) => {
        const isUnnamed = settings.provider === PROVIDERS.custom && response.headers.server === "llama.cpp";
        return isUnnamed
          ? undefined
          : { answers: readAnswers(reply, ballot.questions, settings), ...receipt };
      });
      if (result) return result;
      // llama.cpp sorts labels, so the two orders would be one. Its port does not tell of it, but its reply does.
      known = { ...settings, provider: PROVIDERS["llama.cpp"] };
      return prepare(ballot, model)(call);
    };
  };
  return prepare;
}

/** TypeSafe lists `models` by name, and gateways `data` by id. */
export function listModels(settings: Settings, call: Call): Promise<Model[]> {
  function read({ models, data }: Record<string, unknown>): Model[] {
    const listed = [models, data]
      .find(Array.isArray)
      ?.map(fieldsOf)
      .map(({ id, name, description, release_date }) => ({
        name: textOf(id) ?? textOf(name) ?? "",
        description: textOf(description),
        releaseDate: textOf(release_date),
      }));
    if (listed?.every(({ name }) => name)) return listed;
    throw new JevError("invalid_response", "The reply has no list of models.");
  }
  return send(
    settings,
    call,
    { url: `${rootOf(settings)}/v1/models${settings.provider.modelsQuery ?? ""}` },
    read,
  );
}
