import { type Call, readOptions, splitAt, textOf, type Value } from "./call.ts";
import { readFind } from "./find.ts";
import { resolvePath, UNKNOWN } from "./pattern.ts";

/** What a call starts in its turn: a program with its words, a script's text, or neither and only prints `words`. */
export interface Inner {
  readonly kind: "program" | "script" | "output";
  /** For a script: its text, then `$0`, `$1` and so on. */
  readonly words: readonly Value[];
  readonly cwd?: string;
}

/** Programs that run the rest of their line, with those of their options that take a value. */
const WRAPPERS = new Map(
  Object.entries({
    "sudo doas": "-u -g -p --user",
    env: "-u -C --unset --chdir",
    "nice ionice": "-n -c",
    "timeout gtimeout": "-s -k --signal --kill-after",
    "npx bunx pnpx uvx": "-p --package --from",
    "command builtin exec nohup time stdbuf setsid caffeinate busybox noglob": "",
  }).flatMap(([names, valued]) => names.split(" ").map((name) => [name, valued])),
);
const RUNNER = /^(?:(?:npm|pnpm|yarn|bundle) (?:exec|dlx)|bun x|(?:uv|poetry|pipenv) run)$/;

const fill = (words: readonly Value[], placeholder: string, values: readonly Value[]): Value[] =>
  words.flatMap((word) => {
    if (word === placeholder) return values;
    if (typeof word === "object" || !word.includes(placeholder)) return [word];
    return [word.replaceAll(placeholder, () => (values.length === 1 ? textOf(values[0]) : UNKNOWN))];
  });

function xargs({ args, input = [UNKNOWN] }: Call): Inner[] {
  const { operands, has, valuesOf } = readOptions(args, "-I -J -n -P -L -d -s -E -a -j --arg-file", true);
  const isFromFile = has("-a", "--arg-file");
  const isSplit = !has("-0", "-d", "-I", "--null");
  const values = splitAt(isFromFile ? [UNKNOWN] : input, isSplit ? /\s+/ : "\n");
  const placeholder = textOf(valuesOf("-I", "-J")[0]) || (operands.includes("{}") && "{}");
  if (!placeholder) return [{ kind: "program", words: [...operands, ...values] }];
  return values.map((value) => ({ kind: "program", words: fill(operands, placeholder, [value]) }));
}

function shell({ args, input }: Call): Inner[] {
  const { operands, has } = readOptions(args, "-o -O", true);
  if (has("-c")) return [{ kind: "script", words: operands }];
  if (operands.length > 0) return [{ kind: "program", words: operands }];
  return input ? [{ kind: "script", words: [input.map(textOf).join(" ")] }] : [];
}

/** `fd`'s patterns are not followed, so it may pick any file. */
function fd({ args }: Call): Inner[] {
  const start = args.findIndex((word) => /^(?:-[xX]|--exec(?:-batch)?)$/.test(textOf(word)));
  return start < 0 ? [] : [{ kind: "program", words: [...args.slice(start + 1), UNKNOWN] }];
}

export function innerOf(call: Call): Inner[] {
  const { program, args, cwd } = call;
  if (program === "xargs" || program === "parallel") return xargs(call);
  if (program === "eval") return [{ kind: "script", words: [args.map(textOf).join(" ")] }];
  if (/^(?:(?:ba|z|da|k)?sh|source|\.)$/.test(program)) return shell(call);
  if (program === "trap") return [{ kind: "script", words: readOptions(args).operands.slice(0, 1) }];
  if (program === "fd") return fd(call);
  if (program === "find")
    return readFind(args).map(({ words, listings }) =>
      words.length > 0
        ? { kind: "program", words: fill(words, "{}", listings) }
        : { kind: "output", words: listings },
    );
  const opening = `${program} ${textOf(args[0])}`;
  const isRunner = RUNNER.test(opening);
  // These two also run a package's program by its bare name.
  const isBare = /^(?:pnpm|yarn) (?!(?:rm|unlink|install|patch|env)$)\w/.test(opening);
  if (!isRunner && !isBare && !WRAPPERS.has(program)) return [];
  const { operands, has, valuesOf } = readOptions(args.slice(isRunner ? 1 : 0), WRAPPERS.get(program), true);
  if (program === "command" && has("-v", "-V")) return [];
  const start = operands.findIndex((word) => !/^(?:\w+=|[\d.]+[smhd]?$)/.test(textOf(word)));
  const folder = textOf(valuesOf("-C", "--chdir")[0]);
  return start < 0 ? [] : [{ kind: "program", words: operands.slice(start), cwd: resolvePath(cwd, folder) }];
}
