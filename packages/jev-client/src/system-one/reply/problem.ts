import { echoes } from "./echo.ts";
import type { Exchange } from "./exchange.ts";
import { fieldsOf, textOf } from "./fields.ts";

const MAX_TEXT_LENGTH = 300;
const MAX_FIELD_DEPTH = 8;
/** The protocol's own names, which give nothing away even if the state has them too. */
const FIELD_NAME =
  /^(?:model|state|assets|questions|type|instructions|criteria|choice|score|noul|box|\d{1,3})$/;

/** The first problem that a body names, in any of the servers' layouts. A 422's `input` can echo the request, and is not read. */
export function problemIn(json: unknown): { kind: string; message: string; path: readonly string[] } {
  const { detail, error, errors } = fieldsOf(json);
  const [problem] = [
    [detail, error, errors].find((value) => typeof value === "string" || value instanceof Object) ?? json,
  ].flat();
  if (typeof problem === "string") return { kind: "", message: problem, path: [] };
  const { error_type, type, message, msg, loc, param } = fieldsOf(problem);
  const path = Array.isArray(loc)
    ? loc.map((name) => (name instanceof Object ? "" : String(name)))
    : (textOf(param)?.match(/[^.]+/g) ?? []);
  return {
    kind: textOf(error_type) ?? textOf(type) ?? "",
    message: textOf(message) ?? textOf(msg) ?? "",
    path: path.slice(path[0] === "body" ? 1 : 0).slice(0, MAX_FIELD_DEPTH),
  };
}

const printable = (text: string): string =>
  text
    .slice(0, MAX_TEXT_LENGTH)
    .replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]+/gu, " ")
    .toWellFormed()
    .trim();

/** The field at fault, as far as it can be named without a word of the state, and the question that it belongs to. */
export function fieldAtFault(
  exchange: Exchange,
  json: unknown,
): { field: string; question: string | undefined } {
  const { path } = problemIn(json);
  const [top, id = ""] = path;
  const question = top === "questions" && exchange.questionIds().includes(id) ? id : undefined;
  const isSafe = (name: string): boolean =>
    name === question ||
    FIELD_NAME.test(name) ||
    (/^[\w-]{1,40}$/.test(name) && !echoes(name, exchange.secrets()));
  const end = top === "state" ? 1 : path.findIndex((name) => !isSafe(name));
  return { field: printable(path.slice(0, end < 0 ? undefined : end).join(".")), question };
}

/** The server's own words, unless they repeat something private. */
export function serverText(exchange: Exchange, json: unknown): string {
  const message = printable(problemIn(json).message);
  if (message === "") return "";
  return echoes(message, exchange.secrets())
    ? " The server's message repeats the request and is left out."
    : ` ${message}`;
}
