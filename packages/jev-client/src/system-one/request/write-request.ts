import { JevError } from "../../http/jev-error.ts";
import type { Assets } from "../images.ts";
import type { Provider } from "../providers.ts";
import type { BoxQuestion, BoxQuestions, Content, Question } from "../questions.ts";
import { Unsendable, writeContent, writeEntries, writeString } from "./write-json.ts";
import { isUsableName, writeQuestion } from "./write-question.ts";

const MAX_BODY_BYTES = 32 * 1024 * 1024;
/** TypeSafe takes images, which are a preview, only with this. */
const IMAGE_HEADERS = { "typesafe-danger-zone-images": "true" };

export type NamedQuestion = readonly [id: string, question: Question | BoxQuestion];

export interface WrittenRequest {
  readonly body: string;
  readonly headers: Readonly<Record<string, string>> | undefined;
  readonly questions: readonly NamedQuestion[];
}

export function writeState(state: Content, assets: Assets): string {
  try {
    return writeContent(state, 2, assets);
  } catch (error) {
    throw new JevError(
      "invalid_state",
      `The state ${error instanceof Unsendable ? error.message : "cannot be read"}.`,
    );
  }
}

function writeNamed([id, question]: NamedQuestion, provider: Provider, assets: Assets): [string, string] {
  try {
    if (id === "" || !isUsableName(id)) throw new Unsendable("needs another id");
    return [id, writeQuestion(question, provider, assets)];
  } catch (error) {
    const problem = error instanceof Unsendable ? error.message : "cannot be read";
    throw new JevError("invalid_question", `Question ${writeString(id)} ${problem}.`, { question: id });
  }
}

function writeAssets(assets: Assets, batch: readonly NamedQuestion[], provider: Provider): string {
  if (assets.size === 0) {
    const [id] = batch.find(([, { type }]) => type === "box") ?? [];
    if (id === undefined) return "";
    throw new JevError("invalid_question", `Question ${writeString(id)} is a box, and there is no image.`, {
      question: id,
    });
  }
  // A server that ignores the field would answer all the same, without having seen them.
  if (!provider.takesImages)
    throw new JevError("unsupported", `${provider.name} is not known to take images in this form.`);
  return `,"assets":${writeEntries([...assets])}`;
}

/** Checks every limit, and writes the body. */
export function writeRequest(
  { state, questions, model }: { state: Content; questions: BoxQuestions; model?: string | undefined },
  provider: Provider,
): WrittenRequest {
  const assets: Assets = new Map();
  const head = `{${model === undefined ? "" : `"model":${writeString(model)},`}"state":${writeState(state, assets)}`;
  const batch = Object.entries(questions);
  if (batch.length > provider.limits.questions)
    throw new JevError(
      "invalid_question",
      `${provider.name} takes at most ${provider.limits.questions} questions.`,
    );
  const asked = writeEntries(batch.map((named) => writeNamed(named, provider, assets)));
  const body = `${head},"questions":${asked}${writeAssets(assets, batch, provider)}}`;
  if (body.length * 3 > MAX_BODY_BYTES && new TextEncoder().encode(body).length > MAX_BODY_BYTES)
    throw new JevError("request_too_large", "The request is over the limit of 32 MiB.");
  return { body, headers: assets.size > 0 ? IMAGE_HEADERS : undefined, questions: batch };
}
