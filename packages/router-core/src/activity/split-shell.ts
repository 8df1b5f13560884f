import { oneOf } from "../prompt/patterns.ts";

/** One program of a command line, with its quotes taken off. */
export interface SimpleCommand {
  /** The program's name without its folder. Empty for a bare redirection or assignment. */
  readonly program: string;
  readonly args: readonly string[];
  /** The targets of `>`, `>>` and their kin. */
  readonly writes: readonly string[];
  /** The operator before it, such as `|` or `&&`. */
  readonly after: string;
  /** How many subshells enclose it. */
  readonly depth: number;
}

const CHARACTERS_READ = 4000;
const TOKENS_READ = 300;
/** A here-document's body is data, however much it looks like commands. The first group is the rest of its opening line. */
const HEREDOC = /((?<!<)<<-?[ \t]?["'\\]?([A-Za-z_]\w{0,40})[^\n]*)[\s\S]*?(?:\n\t*\2\b|$)/g;
/** A comment, a continued line, a redirection, an operator, or a word. */
const TOKEN =
  /#.*|\\\r?\n|\d?(?:&?>[>|&]?|<[<&]{0,2})|\|[|&]?|&&?|[;\n()]|(?:[^\s"'\\|&;()<>$]+|\$(?:\((?:[^()]|\([^()]*\))*\))?|\\.|'[^']*'?|"(?:[^"\\]+|\\[\s\S])*"?)+/g;
const PLAIN_WORD = /^[^#"'\\|&;\n()<>]+$/;
const NO_WORD = /^(?:[#|&;\n()]|\\\r?\n|\d?&?[<>])/;
const OPERATOR = /^[|&;\n()]/;
const REDIRECTION = /^\d?&?[<>]/;
const OUTPUT_TO_FILE = />[>|]?$/;
const QUOTED = /'([^']*)'?|"((?:[^"\\]|\\[\s\S])*)"?|\\(.)/g;
/** Words that stand before the program and are not it. */
const PREFIX =
  /^(?:\w+=|[!{}]$|(?:if|then|elif|else|fi|do|done|time|sudo|env|exec|nice|nohup|g?timeout|xargs)$|-|\d+[smh]?$)/;

const unquote = (word: string): string =>
  /^(?:"[^"]*"|'[^']*')$/.test(word) ? word.slice(1, -1) : word.replace(QUOTED, "$1$2$3");

/** The words that run another program on this machine, with their own flags. */
const WRAPPER = new RegExp(
  `^${oneOf(`
    rtk(?: -\\S+)*(?: (?:proxy|err|summary|test))?
    (?:mise|asdf|dotenvx?(?:-cli)?|doppler|op|infisical|devenv|devbox|flox|aws-vault)(?: \\S+){0,8}? --
    nix (?:develop|shell)(?: \\S+){0,8}? (?:-c|--command)|direnv exec \\S+
    (?:uv|poetry|pipenv|pdm) run(?: --(?:with|project|python|extra|group|directory) \\S+| -\\S+)*
    (?:npx|bunx|uvx|bundle exec|(?:pnpm|yarn) exec|stdbuf|caffeinate|unbuffer|chronic|xvfb-run|cross-env)(?: -\\S+)*`)}(?: \\w+=\\S*)* (?=[^-\\s])`,
);
/** Spares most commands that longer pattern. */
const MAY_WRAP = /^(?:rtk|mise|asdf|d[eio]|op|inf|flox|aws-|nix|u[vn]|p[dino]|npx|bun|yarn|std|c[ahr]|xvfb)/;
/** rtk's own names for `cat`. */
const RTK_READ = /^(?:read|smart|json|log|deps)$/;

const WRAPPERS_READ = 3;
const SHELL = /^(?:ba|da|z)?sh$/;

/** The program and its arguments. Under a wrapper such as `uv run`, a `grep` is still a look-up. */
function unwrap(words: string[], wrappersLeft = WRAPPERS_READ): { program: string; args: string[] } {
  const path = words[0] ?? "";
  const program = path.slice(path.lastIndexOf("/") + 1);
  const args = words.slice(1);
  if (wrappersLeft === 0 || !MAY_WRAP.test(program)) return { program, args };
  const opening = args.slice(0, 16).map((arg) => arg.slice(0, 100).replace(/\s|^$/g, "_"));
  const taken = WRAPPER.exec(`${program} ${opening.join(" ")}`)?.[0].split(" ").length;
  if (!taken) return { program, args };
  const inner = words.slice(taken - 1);
  return unwrap(
    program === "rtk" && RTK_READ.test(inner[0] ?? "") ? inner.with(0, "cat") : inner,
    wrappersLeft - 1,
  );
}

/**
 * The programs of a POSIX command line, in order, with a wrapper or `sh -c` replaced by what it runs. It expands
 * nothing and accepts anything, so it suits advice and must not be used to decide that a command is safe.
 */
export function splitShell(line: string, outerDepth = 0): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  let words: string[] = [];
  let writes: string[] = [];
  let previous = "";
  let redirection = "";
  let after = "";
  let depth = outerDepth;
  const text = line.replace(HEREDOC, "$1").slice(0, CHARACTERS_READ);
  const tokens = text.match(TOKEN)?.slice(0, TOKENS_READ) ?? [];
  tokens.push(";");
  for (const token of tokens) {
    const isPlain = PLAIN_WORD.test(token);
    if (isPlain || !NO_WORD.test(token)) {
      const word = isPlain ? token : unquote(token);
      if (redirection && OUTPUT_TO_FILE.test(redirection)) writes.push(word);
      // In `sudo -u NAME`, the name is no program.
      if (!redirection && (words.length > 0 || !(PREFIX.test(token) || previous === "-u"))) words.push(word);
      redirection = "";
      previous = token;
      continue;
    }
    redirection = REDIRECTION.test(token) ? token : "";
    if (redirection || !OPERATOR.test(token)) continue;
    if (words.length + writes.length > 0) {
      const { program, args } = unwrap(words);
      const isShell = outerDepth === 0 && SHELL.test(program) && /^-\w?c$/.test(args[0] ?? "");
      if (isShell) commands.push(...splitShell(args[1] ?? "", depth + 1));
      else commands.push({ program, args, writes, after, depth });
      words = [];
      writes = [];
      after = "";
    }
    previous = token;
    if (token === "(") depth++;
    else if (token === ")") depth = Math.max(0, depth - 1);
    else after ||= token === "|&" ? "|" : token;
  }
  return commands;
}
