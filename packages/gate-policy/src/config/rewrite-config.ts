import stripJsonComments from "strip-json-comments";
import type { Fields } from "../model/tool-call.ts";
import { fieldsIn, type GateConfig, readConfig } from "./config.ts";

export type Setting = Exclude<keyof GateConfig, "rules">;
/** New values by key. Null takes a key out, so that its default applies. */
export type SettingsChange = Partial<Record<Setting, unknown>>;

const sorted = (fields: Fields | string): string => JSON.stringify(Object.entries(fields).sort());

/** Sets one value and touches nothing else. Comments are blanked in place, so an offset holds in both texts. */
function setInPlace(text: string, [key, value]: [string, unknown]): string {
  const bare = stripJsonComments(text);
  const entry = `"${key}": ${JSON.stringify(value)}`;
  const found = new RegExp(String.raw`"${key}"\s*:\s*(?:"(?:[^"\\]|\\.)*"|[\w.+-]+)`).exec(bare);
  if (found) return text.slice(0, found.index) + entry + text.slice(found.index + found[0].length);
  const start = bare.indexOf("{") + 1;
  return value === null ? text : `${text.slice(0, start)}\n  ${entry},${text.slice(start)}`;
}

/**
 * The file's new text, with its other keys and its comments. Nothing is repaired: a wrong value stays unless the change
 * replaces it. Throws, with a message for the person, if the file cannot be parsed.
 */
export function rewriteConfig(
  text: string | undefined,
  change: SettingsChange,
  defaults: Fields = {},
): string {
  const { mode, fallback } = readConfig(undefined, defaults).config;
  const fields = text === undefined ? { mode, fallback } : fieldsIn(text);
  if (typeof fields === "string") throw new Error(`the config is damaged: ${fields}. Mend it, or delete it.`);
  const isNewProvider = change.provider !== undefined && change.provider !== fields.provider;
  const changes = {
    // A sound file in `protect` may have left it out. In a damaged one it may be the very key that is wrong.
    ...(fields.mode === "protect" && !fields.fallback && !readConfig(text, defaults).problem && { fallback }),
    ...(change.baseUrl && fields.provider === "none" ? { provider: null } : {}),
    ...(isNewProvider && { baseUrl: null, model: null }),
    ...change,
  };
  const wanted = Object.fromEntries(
    Object.entries({ ...fields, ...changes }).filter(([, value]) => value != null),
  );
  if (text === undefined || stripJsonComments(text) === text) return `${JSON.stringify(wanted, null, 2)}\n`;
  const edited = Object.entries(changes).reduce(setInPlace, text);
  if (sorted(fieldsIn(edited)) !== sorted(wanted))
    throw new Error("a key is in the config twice. Edit it by hand.");
  return edited;
}
