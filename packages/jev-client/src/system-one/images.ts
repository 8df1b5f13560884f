import { JevError } from "../http/jev-error.ts";

/** An image, or text with images in it. It may stand wherever text may: in a state, instructions or criteria. */
export interface ImageContent {
  readonly type: "images";
}

/** Images as the request's `assets`: the JSON of each, by the reference that stands for it in the text. */
export type Assets = Map<string, string>;

interface Parts {
  readonly text: string;
  readonly assets: Assets;
}

const PARTS = Symbol.for("@evenhand/jev-client/images");
const MAX_IMAGE_BYTES = 16 * 1024 * 1024;
const SIGNATURES = { png: "\x89PNG\r\n\x1A\n", jpg: "\xFF\xD8\xFF" };
/** Few enough to pass as arguments. */
const CHUNK_BYTES = 8192;

const invalid = (message: string): JevError => new JevError("invalid_state", message);

/** The text that stands for image content, whose images are added to `assets`. Undefined for any other value. */
export function imageText(value: object, assets: Assets): string | undefined {
  const parts = (value as { [PARTS]?: Parts })[PARTS];
  for (const [reference, asset] of parts?.assets ?? []) assets.set(reference, asset);
  return parts?.text;
}

function contentOf(parts: Parts): ImageContent {
  // As plain text, the reference would reach the model without its image.
  const refuse = (): never => {
    throw invalid("An image cannot be turned into plain text. Tag the template with withImages.");
  };
  const content = { type: "images", [PARTS]: parts, toString: refuse, toJSON: refuse } as const;
  return content;
}

function checkSize(bytes: number): void {
  if (bytes > MAX_IMAGE_BYTES)
    throw new JevError("request_too_large", "The image is over the limit of 16 MiB.");
}

/** One character for each byte, as `btoa` takes them. */
function binaryOf(data: Uint8Array | ArrayBuffer | string): string {
  if (typeof data === "string") {
    try {
      return atob(data.replace(/^data:[\w/+.-]*;base64,/, ""));
    } catch {
      throw invalid("An image given as text must be base64. For a file, pass its bytes.");
    }
  }
  if (typeof data?.byteLength !== "number")
    throw invalid("An image must be bytes or base64. For a Blob, pass await blob.arrayBuffer().");
  checkSize(data.byteLength);
  const bytes = ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
  let binary = "";
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + CHUNK_BYTES));
  return binary;
}

/** A PNG or JPEG of up to 16 MiB, from its bytes, its base64 or a data URL. It is sent once, however often it is used. */
export function image(data: Uint8Array | ArrayBuffer | string): ImageContent {
  const binary = binaryOf(data);
  checkSize(binary.length);
  const format = Object.entries(SIGNATURES).find(([, signature]) => binary.startsWith(signature))?.[0];
  if (!format) throw invalid("An image must be a PNG or a JPEG.");
  // The server replaces this wherever it occurs, so nobody's text may be able to hold it.
  const text = `<image:${crypto.randomUUID().replaceAll("-", "")}>`;
  const asset = `{"type":"image","format":"${format}","data_base64":"${btoa(binary)}"}`;
  return contentOf({ text, assets: new Map([[text, asset]]) });
}

/**
 * Text with images in it. The items of an array are joined with commas.
 * @example bool(withImages`Does ${photo} show the same mug as ${catalogue}?`)
 */
export function withImages(strings: TemplateStringsArray, ...values: readonly unknown[]): ImageContent {
  const assets: Assets = new Map();
  const textOf = (value: unknown): string =>
    Array.isArray(value) ? value.map(textOf).join(", ") : (imageText(Object(value), assets) ?? String(value));
  return contentOf({ text: String.raw({ raw: strings }, ...values.map(textOf)), assets });
}
