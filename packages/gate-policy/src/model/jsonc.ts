// Settings files as people save them. This is an entry of its own, so that reading one does not load the gate.
import stripJsonComments from "strip-json-comments";
import type { Fields } from "./tool-call.ts";

/** Comments, trailing commas and a byte order mark are fine. Throws a `SyntaxError`. */
export function parseJsonc(text: string): unknown {
  // Of the blanks at the start only the line ends stay, so that an error names the right line.
  const trimmed = text.replace(/^\s+/, (blanks) => blanks.replace(/[^\n]/g, ""));
  return JSON.parse(stripJsonComments(trimmed, { trailingCommas: true }).trimEnd());
}

const withoutNulls = (fields: object): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value != null));

/** The fields that the file sets, or why it has none. The parser's message may quote a key, so it is not passed on. */
export function fieldsIn(text: string): Fields | string {
  if (text.trim() === "") return "it is empty";
  try {
    const value = parseJsonc(text);
    return typeof value === "object" && value && !Array.isArray(value)
      ? withoutNulls(value)
      : "it is not a JSON object";
  } catch (error) {
    return `${/line \d+(?= column)/.exec(String(error))?.[0] ?? "it"} is not valid JSON in UTF-8, with straight double quotes`;
  }
}

/** Comments are blanked in place, so an offset holds in both texts. */
function setInPlace(text: string, [key, value]: [string, unknown]): string {
  const bare = stripJsonComments(text);
  const entry = `"${key}": ${JSON.stringify(value)}`;
  const found = new RegExp(String.raw`"${key}"\s*:\s*(?:"(?:[^"\\]|\\.)*"|[\w.+-]+)`).exec(bare);
  if (found) return text.slice(0, found.index) + entry + text.slice(found.index + found[0].length);
  const start = bare.indexOf("{") + 1;
  return value === null ? text : `${text.slice(0, start)}\n  ${entry},${text.slice(start)}`;
}

const sorted = (fields: Fields | string): string => JSON.stringify(Object.entries(fields).sort());

/** The text with these plain values set, and its comments kept. Null unsets a key. Throws a message for the person. */
export function withFields(text: string, changes: Fields): string {
  const fields = fieldsIn(text);
  if (typeof fields === "string") throw new Error(`the file is damaged: ${fields}. Mend it, or delete it.`);
  const wanted = withoutNulls({ ...fields, ...changes });
  if (stripJsonComments(text) === text) return `${JSON.stringify(wanted, null, 2)}\n`;
  const edited = Object.entries(changes).reduce(setInPlace, text);
  if (sorted(fieldsIn(edited)) !== sorted(wanted))
    throw new Error("a key is in the file twice. Edit it by hand.");
  return edited;
}
