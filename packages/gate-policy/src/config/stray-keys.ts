// An unknown key is ignored, unless that could send text to the wrong judge or guard less than the person meant.
// Such a key damages the config. Its value is never taken for a setting.
import type { Fields } from "../model/tool-call.ts";
import { readRules } from "../rules/rule.ts";

const COMMENT = /^(?:[$_#/]|(?:notes?|comments?|description|docs?)$)/i;
const JUDGE_WORD =
  /^(?:.*ur[il]|base|apibase|endpoint|host|hostname|server|service|address|addr|port|backend|gateway|proxy|judge|engine|vendor|llm|local|offline|providers?)$/;
const ADDRESS = /:\/\/|\blocalhost\b|\b\d{1,3}(?:\.\d{1,3}){3}\b|[a-z]:\d{2,5}\b/i;
const OTHER_JUDGE = /ollama|llama\W?cpp|vllm|lm\W?studio|openrouter|vercel|openai|^"(?:chat|none)"$/i;

/** Values that ask for more than the default does, by their setting. */
const STRICTER = { mode: /^(?:protect|enforce)$/i, fallback: /^block$/i, scope: /^(?:changes|wide)$/i };

const squashed = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");

/** Whether the two differ by at most two letters added, dropped or changed. */
function isNear(word: string, key: string, edits = 2): boolean {
  if (edits < 0 || Math.abs(word.length - key.length) > edits) return false;
  if (word === "" || key === "") return true;
  const [rest, keyRest] = [word.slice(1), key.slice(1)];
  if (word[0] === key[0]) return isNear(rest, keyRest, edits);
  return isNear(rest, key, edits - 1) || isNear(word, keyRest, edits - 1) || isNear(rest, keyRest, edits - 1);
}

const namesJudge = (name: string): boolean =>
  ["provider", "baseurl"].some((key) => isNear(squashed(name), key)) ||
  name.split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/).some((word) => JUDGE_WORD.test(squashed(word)));

function speaksOfJudge(name: string, value: unknown): boolean {
  const text = JSON.stringify(value);
  return (
    ADDRESS.test(text) || OTHER_JUDGE.test(text) || [name, ...(text.match(/\w+/g) ?? [])].some(namesJudge)
  );
}

/** Why the key `name` of the file cannot be ignored. Undefined if it can. */
export function problemOfStrayKey(name: string, file: Fields, keys: readonly string[]): string | undefined {
  const [value, quoted] = [file[name], JSON.stringify(name)];
  const spelled = keys.find((key) => key.toLowerCase() === name.toLowerCase().replace(/[\s_-]/g, ""));
  if (spelled) return `${quoted} must be spelled "${spelled}"`;
  if (COMMENT.test(name)) return undefined;
  if (readRules([value].flat()).rules.length > 0) return `${quoted} is no setting: list rules under "rules"`;
  const [unset] =
    Object.entries(STRICTER).find(([key, words]) => !file[key] && words.test(String(value))) ?? [];
  if (unset) return `${quoted} is no setting: its value belongs to "${unset}"`;
  const isJudgeSettled = file.baseUrl || file.provider === "host" || file.provider === "none";
  if (isJudgeSettled || !speaksOfJudge(name, value)) return undefined;
  return `${quoted} is no setting: name the judge with "provider" and "baseUrl", or remove it`;
}
