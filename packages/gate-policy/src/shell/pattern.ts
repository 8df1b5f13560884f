// A pattern is a path in which private characters stand for wildcards, so that a quoted `*` stays a plain `*`.
export const STAR = "\uE000";
const ONE = "\uE001";
/** Text that is not known before the command runs. It may hold slashes. */
export const UNKNOWN = "\uE002";
const WILD = /[\uE000-\uE003]/;
const TOKEN = /\uE000\uE000\/|\uE000+|\uE002+|\uE003[^\uE004]*\uE004|./gs;

export const isLiteral = (pattern: string): boolean => !WILD.test(pattern);
export const isAbsolute = (path: string): boolean => /^(?:[A-Za-z]:)?\//.test(path);
export const nameOf = (path: string): string => path.replace(/\/+$/, "").replace(/^.*\//s, "");
export const parentOf = (path: string): string => path.slice(0, path.lastIndexOf("/")) || "/";

/** The path from `folder` down to `path`: empty for the folder itself, undefined for a path outside it. */
export function within(folder: string, path: string): string | undefined {
  if (path === folder) return "";
  const prefix = folder === "/" ? folder : `${folder}/`;
  return path.startsWith(prefix) ? path.slice(prefix.length) : undefined;
}

/** An absolute pattern without `.` and `..`, or one that starts with `UNKNOWN`. */
export function resolvePath(cwd: string, path: string): string {
  const whole = isAbsolute(path) || path.startsWith(UNKNOWN) ? path : `${cwd}/${path}`;
  const [first = "", ...names] = whole.split("/");
  const kept = [first];
  for (const name of names) {
    if (name === ".." && kept.at(-1)?.includes(UNKNOWN)) kept.splice(0, kept.length, UNKNOWN);
    else if (name === "..") kept.length = Math.max(1, kept.length - 1);
    else if (name !== "" && name !== ".") kept.push(name);
  }
  return kept.join("/") || "/";
}

/** The folder before the first wildcard, and the rest. */
export function splitPattern(pattern: string): [folder: string, rest: string] {
  if (isLiteral(pattern)) return [pattern, ""];
  const cut = pattern.lastIndexOf("/", pattern.search(WILD));
  return [pattern.slice(0, Math.max(cut, 0)) || (cut === 0 ? "/" : ""), pattern.slice(cut + 1)];
}

/** Makes `*`, `?` and `[…]` wildcards. */
export const wildcardsIn = (text: string): string =>
  text.replace(/\[([!^]?[^\]/]+)\]|[*?]/g, (sign, set) =>
    set ? `\uE003${set}\uE004` : sign === "*" ? STAR : ONE,
  );

/** Makes braces ready for `expandBraces`. */
export const bracesIn = (text: string): string =>
  text.replace(/[{,}]/g, (sign) => (sign === "{" ? "\uE005" : sign === "," ? "\uE006" : "\uE007"));

const MAX_EXPANSIONS = 256;

export function expandBraces(text: string): string[] {
  const done: string[] = [];
  for (const open = [text]; open.length > 0; ) {
    const next = open.shift() as string;
    const [group, body = ""] = /\uE005([^\uE005\uE007]*)\uE007/.exec(next) ?? [];
    if (!group) done.push(next.replaceAll("\uE005", "{").replaceAll("\uE006", ",").replaceAll("\uE007", "}"));
    else {
      const lone = /^\w+\.\.\w+/.test(body) ? STAR : `{${body}}`;
      const choices = body.includes("\uE006") ? body.split("\uE006") : [lone];
      open.unshift(...choices.map((choice) => next.replace(group, () => choice)));
    }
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
export function toRegExp(pattern: string, { hidesDots, crossesFolders, ignoresCase }: Matching = {}): RegExp {
  const source = pattern.replace(TOKEN, (token, at) => {
    if (!WILD.test(token)) return escaped(token);
    if (token.startsWith(UNKNOWN)) return ".*";
    if (token.startsWith(STAR + STAR)) return token.endsWith("/") ? "(?:.*/)?" : ".*";
    const start = hidesDots && (at === 0 || pattern[at - 1] === "/") ? "(?!\\.)" : "";
    if (token === STAR) return start + (crossesFolders ? ".*" : "[^/]*");
    const set = token.slice(1, -1).replace(/^!/, "^");
    // A range that runs backwards, or a class such as `[:alpha:]`, is taken for any character.
    const isPlain = /^\^?(?:a-z|A-Z|[0-4]-[4-9]|[\w.])+$/.test(set);
    // A wildcard that matches nothing stands for itself, as in `app/[id]/page.tsx`.
    return `(?:${start}${isPlain ? `[${set}]` : "[^/]"}|${escaped(`[${token.slice(1, -1)}]`)})`;
  });
  return new RegExp(`^${source}$`, ignoresCase ? "is" : "s");
}
