import { type Call, isAmong, lookUp, readGit, readOptions, splitAt, textOf, type Value } from "./call.ts";
import { readFind } from "./find.ts";
import { UNKNOWN } from "./pattern.ts";

/** A program and its arguments. */
type Line = readonly Value[];

/** Programs that run the rest of their line, with those of their options that take a value. */
const WRAPPERS = {
  "sudo doas": "-u= -g= -p= --user=",
  env: "-u= -C= --unset= --chdir=",
  "nice ionice": "-n= -c=",
  "timeout gtimeout": "-s= -k= --signal= --kill-after=",
  "npx bunx pnpx uvx": "-p= --package= --from=",
  "command builtin exec nohup time stdbuf setsid caffeinate busybox noglob": "",
};
const RUNNER = /^(?:(?:npm|pnpm|yarn|bundle) (?:exec|dlx)|bun x|(?:uv|poetry|pipenv) run)$/;
/** These two also run a package's program by its bare name. */
const BARE_RUNNER = /^(?:pnpm|yarn) (?!(?:rm|unlink|install|patch|env)$)\w/;

/** The program of a shell's script. Its arguments are the script's text, then `$0`, `$1` and so on. */
export const SCRIPT = "(script)";

const fill = (words: Line, placeholder: string, values: readonly Value[]): Line =>
  words.flatMap((word) => {
    if (word === placeholder) return values;
    if (typeof word === "object") return word;
    return word.replaceAll(placeholder, () => (values.length === 1 ? textOf(values[0]) : UNKNOWN));
  });

function xargs({ args, input = [UNKNOWN] }: Call): Line[] {
  const { operands, has, valuesOf } = readOptions(
    args,
    "-I= -J= -n= -P= -L= -d= -s= -E= -a= -j= --arg-file=",
    true,
  );
  const values = splitAt(has("-a --arg-file") ? [UNKNOWN] : input, has("-0 -d -I --null") ? /\n/ : /\s+/);
  const placeholder = valuesOf("-I -J")[0] || (operands.includes("{}") && "{}");
  return placeholder
    ? values.map((value) => fill(operands, placeholder, [value]))
    : [[...operands, ...values]];
}

/** What git's configuration makes of a call. */
function configured(call: Call, config: readonly string[]): Line[] {
  const { name, args, cwd, settings } = readGit(call);
  const setting = (key: string): string =>
    config
      .concat(settings)
      .findLast((row) => row.toLowerCase().startsWith(key))
      ?.slice(key.length) ?? "";
  if (name === "clean") {
    const isForced = /^(?:false|no|off|0)$/i.test(setting("clean.requireforce="));
    return isForced && !readOptions(args).has("-f --force") ? [["git", "-C", cwd, name, "-f", ...args]] : [];
  }
  const alias = setting(`alias.${name.toLowerCase()}=`);
  const words = alias.replace(/["']/g, "").split(/\s+/);
  // Git ignores an alias with the name of one of its own commands.
  if (!alias || `git ${alias} `.includes(`git ${name} `)) return [];
  if (!alias.startsWith("!")) return [["git", "-C", cwd, ...words, ...args]];
  // A script starts at the top of the repository, which the text does not name.
  return [
    ["cd", cwd === call.cwd ? UNKNOWN : cwd],
    [SCRIPT, `${alias.slice(1)} "$@"`, "git", ...args],
  ];
}

/** What a call runs in its turn, in order. */
export function innerOf(call: Call, gitConfig: readonly string[]): Line[] {
  const { program, args, input } = call;
  if (program === "git") return configured(call, gitConfig);
  if (program === "xargs" || program === "parallel") return xargs(call);
  if (program === "find") return readFind(args).map(([command, paths]) => fill(command, "{}", paths));
  if (program === "trap") return [[SCRIPT, ...readOptions(args).operands.slice(0, 1)]];
  if (program === "fd") {
    // Its patterns are not followed, so it may pick any file.
    const start = args.findIndex((word) => isAmong(word, "-x -X --exec --exec-batch"));
    return start < 0 ? [] : [[...args.slice(start + 1), UNKNOWN]];
  }
  if (isAmong(program, "sh bash zsh dash ksh source .")) {
    const { operands, has } = readOptions(args, "-o= -O=", true);
    if (has("-c")) return [[SCRIPT, ...operands]];
    return operands.length > 0 ? [operands] : input ? [[SCRIPT, input.map(textOf).join(" ")]] : [];
  }
  const opening = `${program} ${textOf(args[0])}`;
  const isRunner = RUNNER.test(opening);
  const known = lookUp(WRAPPERS, program);
  if (known === undefined && !isRunner && !BARE_RUNNER.test(opening)) return [];
  const { operands, has, valuesOf } = readOptions(args.slice(isRunner ? 1 : 0), known, true);
  const start = operands.findIndex((word) => !/^(?:\w+=|[\d.]+[smhd]?$)/.test(textOf(word)));
  if (start < 0 || (program === "command" && has("-v -V"))) return [];
  return [...valuesOf("-C --chdir").map((folder) => ["cd", folder]), operands.slice(start)];
}
