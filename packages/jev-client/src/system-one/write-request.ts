import { JevError } from "../http/jev-error.ts";
import { type Assets, imageText } from "./images.ts";
import type { Provider } from "./providers.ts";
import { type Ballot, type BoxQuestion, type Content, labelsOf, type Question } from "./questions.ts";

const MAX_DEPTH = 64;
const MAX_BODY_BYTES = 32 * 1024 * 1024;
/** The range that every known server accepts. */
const LEVELS = { minOptions: 2, maxOptions: 10 };
/** TypeSafe takes images, which are a preview, only with this. */
const IMAGE_HEADERS = { "typesafe-danger-zone-images": "true" };

/** What is wrong with a state or a question. The message never holds its content. */
class Unsendable extends Error {}

/** Any other error is from the caller's own getter or `toJSON`, and may quote anything. */
const problemOf = (error: unknown): string =>
  error instanceof Unsendable ? error.message : "cannot be read";

/** A quote, a backslash, or anything but printable ASCII. Most strings have none, and `JSON.stringify` is slow to start. */
const NEEDS_ESCAPES = /[^ !#-[\]-~]/;

/** Half a surrogate pair, as left by cutting inside an emoji, would fail the whole request. */
const writeString = (text: string): string =>
  NEEDS_ESCAPES.test(text) ? JSON.stringify(text.toWellFormed()) : `"${text}"`;

/** Written by hand, because an object would move integer-like keys to the front. */
function writeObject(keys: readonly string[], write: (key: string, index: number) => string): string {
  return `{${keys.reduce((json, key, index) => `${json}${json && ","}${writeString(key)}:${write(key, index)}`, "")}}`;
}

function writeValue(value: unknown, depth: number, assets: Assets): string {
  if (typeof value === "string") return writeString(value);
  if (value === null || typeof value === "boolean" || Number.isFinite(value)) return String(value);
  if (depth > MAX_DEPTH) throw new Unsendable(`is circular, or nested more than ${MAX_DEPTH} levels deep`);
  const write = (item: unknown): string => writeValue(item ?? null, depth + 1, assets);
  if (typeof value === "object") {
    const text = imageText(value, assets);
    if (text !== undefined) return writeString(text);
    if ("toJSON" in value && typeof value.toJSON === "function") return write(value.toJSON());
    if (Array.isArray(value)) return `[${Array.from(value, write)}]`;
  }
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  if (kind !== "Object") throw new Unsendable(`holds a ${kind} that JSON cannot carry`);
  const fields = value as Record<string, unknown>;
  const defined = Object.keys(fields).filter((key) => fields[key] !== undefined);
  return writeObject(defined, (key) => write(fields[key]));
}

/** `depth` is the level at which the content stands in the request. Its images are added to `assets`. */
export function writeContent(content: unknown, depth: number, assets: Assets): string {
  const json = writeValue(content ?? null, depth, assets);
  if (typeof content === "string" || /^["[{]/.test(json)) return json;
  throw new Unsendable("must be a string, an object or an array");
}

export function writeState(state: Content, assets: Assets): string {
  try {
    return writeContent(state, 2, assets);
  } catch (error) {
    throw new JevError("invalid_state", `The state ${problemOf(error)}.`);
  }
}

/** The labels as sent. For a server that sorts them they are numbered, unless they are in order already. */
export function sentLabels(labels: string[], { sortsLabels }: Provider): string[] {
  if (!sortsLabels || labels.toSorted().every((label, index) => label === labels[index])) return labels;
  const width = String(labels.length).length;
  return labels.map((label, index) => `${String(index + 1).padStart(width, "0")}. ${label}`);
}

/** A name must come back as it was sent, and be usable as a key. */
const isUsableName = (name: unknown): boolean =>
  typeof name === "string" && name !== "__proto__" && name.isWellFormed();

function checkCount(
  what: string,
  items: readonly unknown[],
  { minOptions, maxOptions }: typeof LEVELS,
): void {
  if (!(items?.length >= minOptions && items.length <= maxOptions))
    throw new Unsendable(`needs ${minOptions} to ${maxOptions} ${what}`);
}

function writeCriteria(
  question: Question | BoxQuestion,
  provider: Provider,
  assets: Assets,
): string | undefined {
  const write = (content: unknown): string => writeContent(content, 5, assets);
  switch (question?.type) {
    case "choice": {
      checkCount("options", question.options, provider.limits);
      const labels = labelsOf(question);
      if (!labels.every((label, index) => isUsableName(label) && labels.indexOf(label) === index))
        throw new Unsendable('has a label twice, or one that is no well-formed text or is "__proto__"');
      return writeObject(sentLabels(labels, provider), (_, index) => {
        const description = question.options[index]?.description;
        return description == null ? "null" : write(description);
      });
    }
    case "score":
      checkCount("levels", question.levels, LEVELS);
      return `[${question.levels.map(write)}]`;
    case "bool":
      return (
        question.criteria &&
        `{"true":${write(question.criteria.true)},"false":${write(question.criteria.false)}}`
      );
    case "box":
      return undefined;
    default:
      throw new Unsendable("was not made by choice, score, bool or box");
  }
}

export const invalidQuestion = (id: string, problem: string): JevError =>
  new JevError("invalid_question", `Question ${writeString(id)} ${problem}.`, { question: id });

function writeQuestion(
  id: string,
  question: Question | BoxQuestion,
  provider: Provider,
  assets: Assets,
): string {
  try {
    if (!id || !isUsableName(id)) throw new Unsendable("needs another id");
    const criteria = writeCriteria(question, provider, assets);
    // The model never sees a question's id, so the instructions must say everything.
    if (!question.instructions) throw new Unsendable("has no instructions");
    const type = question.type === "bool" ? "noul" : question.type;
    const instructions = writeContent(question.instructions, 4, assets);
    return `{"type":"${type}","instructions":${instructions}${criteria ? `,"criteria":${criteria}` : ""}}`;
  } catch (error) {
    throw invalidQuestion(id, problemOf(error));
  }
}

/** Checks every limit, and writes the body. */
export function writeRequest(
  { state, questions }: Ballot,
  provider: Provider,
  model?: string,
): { body: string; headers?: typeof IMAGE_HEADERS } {
  const { name, limits } = provider;
  const assets: Assets = new Map();
  const ids = Object.keys(questions);
  if (ids.length > limits.questions)
    throw new JevError("invalid_question", `${name} takes at most ${limits.questions} questions.`);
  let body = `{${model === undefined ? "" : `"model":${writeString(model)},`}"state":${writeState(state, assets)}`;
  body += `,"questions":${writeObject(ids, (id) => writeQuestion(id, questions[id] as Question, provider, assets))}`;

  const hasImages = assets.size > 0;
  const boxId = ids.find((id) => questions[id]?.type === "box");
  if (boxId && !hasImages) throw invalidQuestion(boxId, "is a box, and there is no image");
  // A server that ignores the field would answer all the same, without having seen them.
  if (hasImages && !provider.takesImages)
    throw new JevError("unsupported", `${name} is not known to take images in this form.`);
  body += hasImages
    ? `,"assets":${writeObject([...assets.keys()], (key) => assets.get(key) as string)}}`
    : "}";
  if (body.length * 3 > MAX_BODY_BYTES && new TextEncoder().encode(body).length > MAX_BODY_BYTES)
    throw new JevError("request_too_large", "The request is over the limit of 32 MiB.");
  return { body, headers: hasImages ? IMAGE_HEADERS : undefined };
}
