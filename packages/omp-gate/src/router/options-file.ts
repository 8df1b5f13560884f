import { existsSync, readFileSync } from "node:fs";
import { fieldsIn, withFields } from "@evenhand/gate-policy/jsonc";
import { replaceFile } from "../host/replace-file.ts";

function textOf(path: string): string {
  const text = existsSync(path) ? readFileSync(path, "utf8") : "";
  // A file that is blank, or all comments, sets nothing. Only such a one is still JSON with an object added.
  return typeof fieldsIn(`${text}\n{}`) === "string" ? text : `${text}\n{}`;
}

/** Throws for a file that cannot be understood, with a message that never quotes it. */
export function fieldsAt(path: string): Record<string, unknown> {
  const fields = fieldsIn(textOf(path));
  if (typeof fields === "string") throw new Error(fields);
  return fields;
}

/** The person's options, or what is wrong with the file. Never throws. */
export function readOptions(path: string): { options: Record<string, unknown>; problems: string[] } {
  try {
    return { options: fieldsAt(path), problems: [] };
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
  const key = Object.keys(fieldsAt(path)).find((each) => /^start[\s_-]*mode$/i.test(each)) ?? "startMode";
  replaceFile(path, withFields(textOf(path), { [key]: mode }));
}

export const saveChoices = (path: string, choices: object): void =>
  replaceFile(path, `${JSON.stringify(choices, null, 2)}\n`);
