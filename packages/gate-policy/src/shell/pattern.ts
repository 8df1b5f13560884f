// A pattern is a path in which private characters stand for wildcards, so that a quoted `*` stays a plain `*`.
export const STAR = "\uE000";
const ONE = "\uE001";
/** Text that is not known before the command runs. It may hold slashes. */
export const UNKNOWN = "\uE002";
/** Any folders, or none. */
export const FOLDERS = "\uE000\uE000/";
const WILD = /[\uE000-\uE003]/;
const TOKEN = /\uE000\uE000\/|\uE000+|\uE002+|\uE003[^\uE004]*\uE004|\uE001|[^\uE000-\uE003]+/g;

export const isLiteral = (pattern: string): boolean => !WILD.test(pattern);
export const isAbsolute = (path: string): boolean => /^(?:[A-Za-z]:)?\//.test(path);
export const nameOf = (path: string): string => path.replace(/\/+$/, "").replace(/^.*\//s, "");
export const parentOf = (path: string): string => path.slice(0, path.lastIndexOf("/")) || "/";
export const withAncestors = (path: string): string[] =>
  path.lastIndexOf("/") > 0 ? [path, ...withAncestors(parentOf(path))] : [path];

/** Whether the path is the folder, or lies under it. */
export const isWithin = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder === "/" ? folder : `${folder}/`);

/** The names from a folder down to a path within it. */
export const namesBelow = (folder: string, path: string): string[] =>
  path.slice(folder.length).split("/").filter(Boolean);

/** An absolute pattern without `.` and `..`, or one that starts with `UNKNOWN`. */
export function resolvePath(cwd: string, path: string): string {
  const whole = isAbsolute(path) || path.startsWith(UNKNOWN) ? path : `${cwd}/${path}`;
  const [first = "", ...names] = whole.split("/");
  let kept = [first];
  for (const name of names) {
    if (name === "..")
      kept = kept.at(-1)?.includes(UNKNOWN) ? [UNKNOWN] : kept.slice(0, kept.length - 1 || 1);
    else if (name !== "" && name !== ".") kept.push(name);
  }
  return kept.join("/") || "/";
}

/** The folder before the first wildcard, and the rest. */
export function splitPattern(pattern: string): [folder: string, rest: string] {
  if (isLiteral(pattern)) return [pattern, ""];
  const cut = pattern.lastIndexOf("/", pattern.search(WILD));
  return [cut < 0 ? "" : pattern.slice(0, cut || 1), pattern.slice(cut + 1)];
}

/** Makes `*`, `?` and `[…]` wildcards. */
export const wildcardsIn = (text: string): string =>
  text
    .replace(/\[([!^]?[^\]/]+)\]/g, "\uE003$1\uE004")
    .replaceAll("*", STAR)
    .replaceAll("?", ONE);

/** Does the same, and marks braces and commas for `expandBraces`. */
export const bracesIn = (text: string): string => wildcardsIn(text).replace(/[{,}]/g, "\uE005$&");

export const MAX_EXPANSIONS = 256;

export function expandBraces(text: string): string[] {
  const done: string[] = [];
  for (const open = [text]; open.length > 0; ) {
    const next = open.shift() as string;
    const [group, body = ""] = /\uE005\{((?:[^\uE005]|\uE005,)*)\uE005\}/.exec(next) ?? [];
    const lone = /^\w+\.\.\w+/.test(body) ? STAR : `{${body}}`;
    const choices = body.includes("\uE005,") ? body.split("\uE005,") : [lone];
    if (group) open.unshift(...choices.map((choice) => next.replace(group, () => choice)));
    else done.push(next.replaceAll("\uE005", ""));
    if (open.length + done.length > MAX_EXPANSIONS) return [UNKNOWN];
  }
  return done;
}

export interface Matching {
  /** As in a shell, where a wildcard passes over a name that starts with a dot. */
  readonly hidesDots?: boolean;
  /** As in git and in `find -path`, where `*` matches a slash too. */
  readonly crossesFolders?: boolean;
  readonly ignoresCase?: boolean;
}

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** `**` always crosses folders, as in zsh. */
export function toRegExp(pattern: string, { hidesDots, crossesFolders, ignoresCase }: Matching): RegExp {
  const source = pattern.replace(TOKEN, (token, at) => {
    if (isLiteral(token)) return escaped(token);
    if (token === FOLDERS) return "(?:.*/)?";
    const start = hidesDots && (at === 0 || pattern[at - 1] === "/") ? "(?!\\.)" : "";
    if (token === STAR) return start + (crossesFolders ? ".*" : "[^/]*");
    if (token.startsWith(STAR) || token.startsWith(UNKNOWN)) return ".*";
    const set = token.slice(1, -1);
    // A range that runs backwards, or a class such as `[:alpha:]`, is taken for any character.
    const one = /^[!^]?(?:a-z|A-Z|[0-4]-[4-9]|[\w.])+$/.test(set) ? set.replace("!", "^") : "^/";
    // A wildcard that matches nothing stands for itself, as in `app/[id]/page.tsx`.
    return `(?:${start}[${one}]|\\[${escaped(set)}\\])`;
  });
  return new RegExp(`^${source}$`, ignoresCase ? "is" : "s");
}
