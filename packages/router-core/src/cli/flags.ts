import { InputError } from "./output.ts";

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
