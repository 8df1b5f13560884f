import { existsSync, readFileSync } from "node:fs";
// By its file, since OMP's standalone binary reads no package.json.
import jsonc, { type ParseError } from "jsonc-parser/lib/umd/main.js";
import { replaceFile } from "../host/replace-file.ts";

/** The decoder drops a byte order mark. */
const textOf = (path: string): string =>
  existsSync(path) ? new TextDecoder().decode(readFileSync(path)) : "";

/** Comments and trailing commas are fine. An error gives a line and never the text, which may hold a key. */
function fieldsOf(text: string): Record<string, unknown> {
  const errors: ParseError[] = [];
  const value = jsonc.parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split("\n").length;
    throw new Error(`line ${line} is not valid JSON (it needs UTF-8, straight double quotes and commas)`);
  }
  if (typeof value !== "object" || Array.isArray(value)) throw new Error("it is not a JSON object");
  return value;
}

/** The person's options, or what is wrong with the file. Never throws. */
export function readOptions(path: string): { options: Record<string, unknown>; problems: string[] } {
  try {
    return { options: fieldsOf(textOf(path)), problems: [] };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return {
      options: {},
      problems: [`${path} is ignored: ${code ? `it cannot be read (${code})` : message}.`],
    };
  }
}

/** Changes that one value, and keeps the rest as the person wrote it. Throws for a file that cannot be understood. */
export function saveStartMode(path: string, mode: string): void {
  const text = textOf(path).trim() ? textOf(path) : "{}\n";
  const key = Object.keys(fieldsOf(text)).find((each) => /^start[\s_-]*mode$/i.test(each)) ?? "startMode";
  const edits = jsonc.modify(text, [key], mode, {
    formattingOptions: { insertSpaces: true, tabSize: 2 },
    getInsertionIndex: () => 0,
  });
  replaceFile(path, jsonc.applyEdits(text, edits));
}

export const readChoices = (path: string): unknown => fieldsOf(textOf(path));

export const saveChoices = (path: string, choices: object): void =>
  replaceFile(path, `${JSON.stringify(choices, null, 2)}\n`);
