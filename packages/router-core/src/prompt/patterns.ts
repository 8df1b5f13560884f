export const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"));

/** A group of alternatives, written over several lines. */
export const oneOf = (list: string): string => `(?:${list.trim().replace(/\s*\n\s*/g, "|")})`;

/** A pattern that is built when it is first needed, since most messages need few of them. */
export function onDemand(source: string, flags?: string): () => RegExp {
  let pattern: RegExp | undefined;
  return () => {
    pattern ??= new RegExp(source, flags);
    return pattern;
  };
}

/** For lists of words that are written with spaces between, the name of each word's list. */
export function indexByWord<Name extends string>(lists: Readonly<Record<Name, string>>): Map<string, Name> {
  const index = new Map<string, Name>();
  for (const name in lists) for (const word of lists[name].split(/\s+/)) index.set(word, name);
  return index;
}
