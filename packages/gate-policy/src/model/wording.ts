/** Rounded down, so that 0.4999 is never shown as meeting a threshold of 0.5. */
export const figure = (value: number): number => Math.floor(value * 1000 + 1e-9) / 1000;

export const percent = (share: number): string => `${Number((figure(share) * 100).toFixed(1))}%`;

export const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? "" : "s"}`;

/** A piece of a message, or a condition under which it was left out. */
export type Part = string | false | 0 | null | undefined;

export const joined = (separator: string, ...parts: Part[]): string => parts.filter(Boolean).join(separator);

export const lines = (...parts: Part[]): string => joined("\n", ...parts);
