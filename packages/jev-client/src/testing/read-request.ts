import type { IncomingHttpHeaders } from "node:http";
import { fieldsOf, isRecord, parseJson } from "../system-one/fields.ts";

/** A question as the test server read it from the wire. */
export interface ReceivedQuestion {
  readonly id: string;
  readonly type: "choice" | "score" | "noul";
  readonly instructions: unknown;
  /** A choice's labels in the order that they were sent, or a score's levels as "0", "1" and so on. */
  readonly labels: readonly string[];
}

/** An image as the test server received it, in base64 or as a part of a form. */
export interface ReceivedImage {
  /** What stands for it in the request's text. */
  readonly reference: string;
  readonly bytes: Uint8Array;
}

export interface ReceivedBody {
  readonly state: unknown;
  readonly model: string | undefined;
  readonly questions: readonly ReceivedQuestion[];
  /** The `box` questions, which are not among `questions`. Absent if there are none. */
  readonly boxes?: readonly Pick<ReceivedQuestion, "id" | "instructions">[];
  /** Absent if there are none. */
  readonly images?: readonly ReceivedImage[];
}

/** A request that the service would refuse, with the status and the `detail` that it would send. */
export class Refusal extends Error {
  readonly status: number;
  readonly detail: unknown;

  constructor(status: number, detail: unknown) {
    super("refused");
    this.status = status;
    this.detail = detail;
  }
}

export const misuse = (message = "Invalid request."): Error =>
  new Refusal(400, { error_type: "api_usage_error", message });

const malformed = (...loc: string[]): Error =>
  new Refusal(422, [{ type: "invalid", loc: ["body", ...loc], msg: "Input is not valid" }]);

const MAX_DEPTH = 64;
/** No tokenizer is published, so the limit of 32,000 tokens is taken as four characters each. */
const MAX_STATE_LENGTH = 128_000;
const PNG_OR_JPEG = /^(?:89504e470d0a1a0a|ffd8ff)/;

const isContent = (value: unknown): boolean => typeof value === "string" || value instanceof Object;

const isSound = (value: unknown, depth: number): boolean =>
  value instanceof Object
    ? depth <= MAX_DEPTH &&
      Object.entries(value)
        .flat()
        .every((part) => isSound(part, depth + 1))
    : typeof value !== "string" || value.isWellFormed();

/** Parses each key behind a prefix, or integer-like keys would move to the front. */
const parseInOrder = (text: string) =>
  JSON.parse(
    text.replace(/"([^"\\]*(?:\\.[^"\\]*)*)"(\s*:)?/g, (whole, key, colon) => (colon ? `"_${key}":` : whole)),
  );

const keysInOrder = (prefixed: object): string[] => Object.keys(prefixed).map((key) => key.slice(1));

function labelsOf(
  id: string,
  { type, instructions, criteria }: Record<string, unknown>,
  inOrder: object,
): string[] {
  if (type === "noul" && (criteria ?? instructions) != null) return [];
  if (type === "choice") {
    if (!isRecord(criteria)) throw malformed("questions", id, "criteria");
    const labels = keysInOrder(inOrder);
    if (labels.length === 0) throw new Refusal(400, `Choice question must have at least one choice: ${id}`);
    if (labels.length > 255) throw new Refusal(400, "Too many choices. Must have at most 255 choices.");
    return labels;
  }
  if (type !== "score") throw misuse();
  if (!Array.isArray(criteria) || criteria.length === 0 || !criteria.every(isContent))
    throw malformed("questions", id, "criteria");
  if (criteria.length > 10) throw new Refusal(400, "Too many score levels. Must have at most 10 levels.");
  return Object.keys(criteria);
}

/** An image's size in pixels is not checked. */
async function readImage(asset: unknown, form: FormData | undefined): Promise<Buffer> {
  const { part, format, data_base64 = "" } = fieldsOf(asset);
  const file = part && form?.get(String(part));
  if (!(file instanceof Blob) && (part || !/^(?:png|jpe?g)$/.test(String(format))))
    throw misuse("An asset needs a part, or base64 and a format.");
  const bytes =
    file instanceof Blob ? Buffer.from(await file.arrayBuffer()) : Buffer.from(String(data_base64), "base64");
  if (PNG_OR_JPEG.test(bytes.toString("hex", 0, 8))) return bytes;
  throw misuse("An image is not a PNG or a JPEG.");
}

/** Throws a `Refusal` where the service would refuse. `form` has the images, as the official SDK sends them. */
export async function readRequest(
  { text, headers }: { text: string; headers: IncomingHttpHeaders },
  form: FormData | undefined,
  needsModel: boolean,
): Promise<ReceivedBody> {
  const body = parseJson(text);
  const { model, state, questions: asked, assets, ...unknown } = fieldsOf(body);
  if (!isRecord(body) || !isSound(body, 1) || Object.keys(unknown).length > 0) throw misuse();
  if (typeof model !== "string" && (needsModel || model !== undefined)) throw malformed("model");
  if (!isContent(state)) throw malformed("state");
  if (!isRecord(asked) || Object.keys(asked).length === 0) throw malformed("questions");
  if (JSON.stringify(state).length > MAX_STATE_LENGTH)
    throw new Refusal(400, { error_type: "max_tokens_exceeded" });

  const inOrder = parseInOrder(text)._questions;
  const questions: ReceivedQuestion[] = [];
  const boxes = [];
  for (const id of keysInOrder(inOrder)) {
    const question = asked[id];
    if (id === "") throw new Refusal(400, "Question key cannot be empty.");
    if (!isRecord(question)) throw malformed("questions", id);
    const { type, instructions } = question as Pick<ReceivedQuestion, "type" | "instructions">;
    if (question.type === "box") boxes.push({ id, instructions });
    else
      questions.push({ id, type, instructions, labels: labelsOf(id, question, inOrder[`_${id}`]._criteria) });
  }

  const images: ReceivedImage[] = [];
  for (const [reference, asset] of Object.entries(fieldsOf(assets))) {
    if (headers["typesafe-danger-zone-images"] !== "true") throw misuse("Images are not turned on.");
    if (!JSON.stringify([state, asked]).includes(JSON.stringify(reference).slice(1, -1)))
      throw misuse("An asset is not referenced.");
    images.push({ reference, bytes: await readImage(asset, form) });
  }
  if (boxes.length > 0 && images.length === 0) throw misuse("A box question needs an image.");
  return {
    state,
    model,
    questions,
    ...(boxes.length > 0 && { boxes }),
    ...(images.length > 0 && { images }),
  };
}
