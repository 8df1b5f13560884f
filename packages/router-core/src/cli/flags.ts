import type { JudgeSettings } from "@evenhand/jev-client";
import { InputError } from "./output.ts";

export const JUDGE_OPTIONS = {
  reader: { type: "string" },
  timeout: { type: "string" },
  "base-url": { type: "string" },
  model: { type: "string" },
  json: { type: "boolean" },
} as const;
export const READER_OPTIONS = {
  ...JUDGE_OPTIONS,
  "config-dir": { type: "string" },
  filter: { type: "boolean" },
} as const;

export type ReaderFlags = Partial<
  Record<"reader" | "timeout" | "base-url" | "model" | "config-dir", string>
> & {
  filter?: boolean;
};

/** The judge that the flags name: a chat server, or else whatever the `TYPESAFE_*` variables say. */
export function judgeSettings({ reader, "base-url": baseUrl, model }: ReaderFlags): JudgeSettings {
  if (reader?.trim().toLowerCase() === "chat") {
    if (!baseUrl) throw new InputError("--reader chat needs --base-url, such as http://127.0.0.1:8080");
    return { provider: "chat", baseUrl, model, apiKey: process.env.EVENHAND_API_KEY };
  }
  // Ignoring these would send text elsewhere than the person meant.
  if (baseUrl !== undefined || model !== undefined)
    throw new InputError(
      "--base-url and --model go with --reader chat; for jev, set TYPESAFE_BASE_URL and TYPESAFE_DEFAULT_MODEL",
    );
  return {};
}

/** `0.75`, `75%` or `75`. */
export function parseShare(flag: string, text: string): number {
  const [, digits, sign] = /^(\d*\.?\d+) ?(%?)$/.exec(text.trim()) ?? [];
  const share = sign || Number(digits) > 1 ? Number(digits) / 100 : Number(digits);
  if (!(share <= 1)) throw new InputError(`--${flag} takes a share such as 0.75 or 75%`);
  return share;
}

export function parseWhole(flag: string, text: string | undefined, unit: string): number | undefined {
  if (text === undefined) return undefined;
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InputError(`--${flag} takes a whole number of ${unit}, from 1`);
  return Number(text);
}
