import { randomBytes } from "node:crypto";
import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import zlib from "node:zlib";
import type { Box } from "../system-one/answers.ts";
import { mapValues } from "../system-one/fields.ts";
import { rowOfChoice, rowOfScore, scoreConfidence } from "../system-one/probabilities.ts";
import type { ReceivedBody, ReceivedQuestion } from "./read-request.ts";

/** A label, a level's index or a probability of yes; optionally with its confidence. */
export type ScriptedAnswer =
  string | number | { readonly value: string | number; readonly confidence: number };

/** A request as the test server received it. */
export interface ReceivedRequest extends ReceivedBody {
  readonly method: string;
  readonly path: string;
  readonly headers: IncomingHttpHeaders;
  /** The body, decompressed. Of a form, the part that holds the JSON. */
  readonly text: string;
}

/** A way for the test server to break a connection or hold it up. */
export type Fault = "hang" | "stall-body" | "drip" | "reset" | "reset-mid-body";

/** What the test server does with one request: answer it, send a given response, or misbehave. */
export type Script = {
  readonly delayMs?: number;
  /** Compresses the body. */
  readonly encoding?: "gzip" | "deflate" | "br";
  /** Sends the status, the headers and half of the body, and then resets the connection or says no more. */
  readonly breakOff?: "reset" | "stall";
} & (
  | {
      readonly answers?: Readonly<Record<string, ScriptedAnswer>>;
      /** By id. Unscripted, a box is the middle quarter of the image. */
      readonly boxes?: Readonly<Record<string, Box>>;
      /** By id, sent as vLLM sends it. */
      readonly labelMass?: Readonly<Record<string, number>>;
    }
  /** Sent as it is; a body that is not a string is sent as JSON. */
  | { readonly status: number; readonly headers?: Readonly<Record<string, string>>; readonly body?: unknown }
  | { readonly fault: Fault }
);

const LIKELY = 0.9;
const MIDDLE: Box = { top: 0.25, bottom: 0.75, left: 0.25, right: 0.75 };
const MODEL = {
  name: "jev-latest",
  description: "A scripted stand-in",
  release_date: "2026-01-01T00:00:00+00:00",
};
const COMPRESSORS = { gzip: zlib.gzipSync, deflate: zlib.deflateSync, br: zlib.brotliCompressSync };

/** A well-formed answer. Unscripted, it is the first option or level, or a probability of 0.9. */
function writeAnswer(
  { type, labels }: ReceivedQuestion,
  scripted: ScriptedAnswer | undefined,
  criteria: object,
): object {
  const { value, confidence } =
    typeof scripted === "object" ? scripted : { value: scripted, confidence: LIKELY };
  if (type === "noul") return { type, noul: value ?? LIKELY };
  if (type === "score") {
    const score = Number(value ?? 0);
    const row = rowOfScore(score, labels);
    const borne = Math.min(confidence, scoreConfidence(row));
    return { type, score, legend: { ...criteria }, confidence: borne, probabilities: { ...row } };
  }
  const given = String(value ?? labels[0]);
  // For a provider that sorts labels, the client numbers them.
  const numbered = labels.find((label) => label.replace(/^\d+\. /, "") === given);
  const choice = labels.includes(given) ? given : (numbered ?? given);
  const shares = rowOfChoice(choice, labels, confidence).map((share, index) => [labels[index], share]);
  return { type, choice, confidence, probabilities: Object.fromEntries(shares) };
}

function replyTo(
  request: ReceivedRequest,
  script: Exclude<Script, { status: number } | { fault: Fault }>,
): object {
  if (request.method === "GET") return { models: [MODEL] };
  const answers = mapValues<{ criteria: object }, object>(
    JSON.parse(request.text).questions,
    ({ criteria }, id) => {
      const question = request.questions.find((asked) => asked.id === id);
      if (question) return writeAnswer(question, script.answers?.[id], criteria);
      return { type: "box", box: script.boxes?.[id] ?? MIDDLE, confidence: LIKELY };
    },
  );
  return {
    model: "jev-test",
    answers,
    usage: {
      input_tokens: Math.ceil(request.text.length / 4),
      output_tokens: 20 * Object.keys(answers).length,
    },
    diagnostics: script.labelMass && mapValues(script.labelMass, (mass) => ({ label_mass: mass })),
  };
}

function misbehave(fault: Fault, response: ServerResponse): void {
  if (fault === "reset") response.destroy();
  if (fault === "reset" || fault === "hang") return;
  response
    .writeHead(200, { "content-type": "application/json" })
    .write("{", () => fault === "reset-mid-body" && response.destroy());
  if (fault !== "drip") return;
  const dripping = setInterval(() => response.write(" "), 50);
  response.on("close", () => clearInterval(dripping));
}

export function play(script: Script, request: ReceivedRequest, response: ServerResponse): unknown {
  if ("fault" in script) return misbehave(script.fault, response);
  const { encoding, breakOff } = script;
  const reply = "status" in script ? script : { status: 200, headers: {}, body: replyTo(request, script) };
  const { status, headers, body = "" } = reply;
  const text = typeof body === "string" ? body : JSON.stringify(body);
  const bytes = encoding ? COMPRESSORS[encoding](text) : Buffer.from(text);
  response
    .setHeader("content-type", "application/json")
    .setHeader("x-typesafe-request-id", `req_${randomBytes(16).toString("hex")}`);
  if (encoding) response.setHeader("content-encoding", encoding);
  response.writeHead(status, headers);
  if (!breakOff) return response.end(bytes);
  response.flushHeaders();
  return response.write(
    bytes.subarray(0, bytes.length / 2),
    () => breakOff === "reset" && response.destroy(),
  );
}
