// A reply has a dozen fields. A schema library for them would be half of an edge bundle.

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Anything but an object has no fields. */
export const fieldsOf = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});

export const textOf = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

export const countOf = (value: unknown): number | undefined =>
  Number.isSafeInteger(value) && (value as number) >= 0 ? (value as number) : undefined;

export const isProbability = (value: unknown): value is number =>
  typeof value === "number" && value >= 0 && value <= 1;

/** Undefined if the text is not JSON. The parser's own message would quote it. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A loop, since `Object.fromEntries` is slow enough to show in a call's time. */
export function mapValues<T, U>(
  named: Readonly<Record<string, T>>,
  change: (value: T, id: string) => U,
): Record<string, U> {
  const changed: Record<string, U> = {};
  for (const id of Object.keys(named)) changed[id] = change(named[id] as T, id);
  return changed;
}
