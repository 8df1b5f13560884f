export const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"));

/** A group of alternatives, written over several lines. */
export const oneOf = (list: string): string =>
  `(?:${list
    .trim()
    .split("\n")
    .map((line) => line.trim())
    .join("|")})`;

/** A pattern that is built when it is first needed, since most messages need few of them. */
export function onDemand(source: string, flags?: string): () => RegExp {
  let pattern: RegExp | undefined;
  return () => {
    pattern ??= new RegExp(source, flags);
    return pattern;
  };
}

/** For lists of words that are written with spaces between, the name of each word's list. */
export const indexByWord = (lists: Readonly<Record<string, string>>): Map<string, string> =>
  new Map(Object.entries(lists).flatMap(([name, words]) => words.split(/\s+/).map((word) => [word, name])));
