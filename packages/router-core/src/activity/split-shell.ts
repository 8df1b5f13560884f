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
const HEREDOCS_READ = 16;
const HEREDOC = /(?<!<)<<-?[ \t]?["'\\]?([A-Za-z_]\w{0,40})["']?/g;
const TOKEN =
  /#.*|\\\r?\n|(\d?(?:&?>[>|&]?|<[<&]{0,2}))|(\|[|&]?|&&?|[;\n()])|((?:\$\((?:[^()]|\([^()]*\))*\)|[^\s"'\\|&;()<>]|\\.|'[^']*'?|"(?:[^"\\]|\\[\s\S])*"?)+)/g;
const QUOTED = /'([^']*)'?|"((?:[^"\\]|\\[\s\S])*)"?|\\(.)/g;
/** Words that stand before the program and are not it. */
const PREFIX =
  /^(?:\w+=|[!{}]$|(?:if|then|elif|else|fi|do|done|time|sudo|env|exec|nice|nohup|g?timeout|xargs)$|-|\d+[smh]?$)/;

/** A here-document's body is data, however much it looks like commands. */
function withoutHeredocs(line: string): string {
  let kept = "";
  let from = 0;
  for (let count = 0; count < HEREDOCS_READ; count++) {
    HEREDOC.lastIndex = from;
    const opening = HEREDOC.exec(line);
    const bodyStart = opening ? line.indexOf("\n", opening.index) : -1;
    if (!opening || bodyStart < 0) break;
    const closing = new RegExp(`\\n\\t*${opening[1]}\\b`, "g");
    closing.lastIndex = bodyStart;
    kept += line.slice(from, bodyStart);
    from = closing.test(line) ? closing.lastIndex : line.length;
  }
  return (kept + line.slice(from, from + CHARACTERS_READ)).slice(0, CHARACTERS_READ);
}

function unquote(word: string): string {
  if (/^(?:"[^"]*"|'[^']*')$/.test(word)) return word.slice(1, -1);
  return /["'\\]/.test(word) ? word.replace(QUOTED, "$1$2$3") : word;
}

/**
 * The programs of a POSIX command line, in order. It expands nothing and accepts anything, so it suits advice and
 * must not be used to decide that a command is safe.
 */
export function splitShell(line: string): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  let words: string[] = [];
  let writes: string[] = [];
  let redirection = "";
  // In `sudo -u NAME`, the name is no program.
  let previous: string | undefined;
  let after = "";
  let depth = 0;
  const finish = (): void => {
    if (words.length + writes.length === 0) return;
    const [path = "", ...args] = words;
    commands.push({ program: path.slice(path.lastIndexOf("/") + 1), args, writes, after, depth });
    words = [];
    writes = [];
    after = "";
  };

  const text = line.includes("<<") ? withoutHeredocs(line) : line.slice(0, CHARACTERS_READ);
  TOKEN.lastIndex = 0;
  for (let count = 0; count < TOKENS_READ; count++) {
    const token = TOKEN.exec(text);
    if (!token) break;
    const operator = token[2];
    const word = token[3];
    if (operator) {
      finish();
      if (operator !== "(" && operator !== ")") after ||= operator === "|&" ? "|" : operator;
      if (operator === "(") depth++;
      if (operator === ")") depth--;
    } else if (word && redirection) {
      if (/>[>|]?$/.test(redirection)) writes.push(unquote(word));
    } else if (word && (words.length > 0 || !(PREFIX.test(word) || previous === "-u")))
      words.push(unquote(word));
    previous = word;
    redirection = token[1] ?? "";
  }
  finish();
  return commands;
}
