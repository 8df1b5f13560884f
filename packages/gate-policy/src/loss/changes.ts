import { type Call, readOptions, textOf, UNPARSED, type Value } from "../shell/call.ts";
import { isLiteral, nameOf, resolvePath, STAR, UNKNOWN } from "../shell/pattern.ts";
import type { Change } from "./change.ts";
import { gitChanges, subcommandOf } from "./git-changes.ts";
import { targetOf } from "./target.ts";

const DESTROYS = /^(?:(?:.*\/)?rm|unlink|shred|rimraf|-delete|--hard|clean|checkout|restore)$/;
const INTERPRETER = /^(?:python[\d.]*|node|bun|deno|ruby|perl|php)$/;
const DELETING_CODE =
  /\b(?:rmtree|rmSync|unlink(?:Sync)?|os\.remove|rm_rf|fs\.rm)\(\s*(?:["']([^"']+)["']\s*[,)])?/g;
const WRITING_CODE = /\b(?:write|append|rename|dump\(|unlink|rm|remove)|open\([^)]{0,200},\s*["'][wa]/;
const PATH_IN_CODE = /["'`]([\w@~./-]{0,200}[./][\w@./-]{1,200})["'`]/g;
const PATH_IN_PATCH = /^(?:(?:\+\+\+|---) (?:[ab]\/)?|\*\*\* \w+ File: )(?!\/dev\/null)(\S+)/gm;
const FILTER = /^(?:cat|sed|g?awk|perl|[jy]q|grep|sort|uniq|head|tail|cut|iconv)$/;
const FORMATTER = /^(?:black|isort|rustfmt|(?:ruff|biome|dart) format|(?:go|deno|terraform) fmt)\b/;

/** The options that take a value. */
const VALUED = new Map(
  Object.entries({ truncate: "-s", sed: "-e -f", perl: "-e", curl: "-o --output", sort: "-o", wget: "-O" }),
);

const change = (call: Call, does: Change["does"], values: readonly Value[], isDeep = false): Change[] =>
  values
    .filter((value) => value !== "")
    .map((value) => ({ does, call, target: targetOf(value, call.cwd, isDeep) }));
const unseen = (changes: Change[]): Change[] => changes.map((each) => ({ ...each, isUnseen: true }));
const copyOf = (source: Value, each: Change): Change => ({
  ...each,
  from: targetOf(source, each.call.cwd, true),
});
const pathsIn = (text: Value | undefined, pattern: RegExp): string[] => [
  ...new Set(Array.from(textOf(text).matchAll(pattern), ([, path = UNKNOWN]) => path)),
];

/** `mv`, `cp` and their kin. Whether the last operand is a folder is left open, and both readings are kept. */
function transfer(call: Call, args: readonly Value[], does: "move" | "copy" | "write"): Change[] {
  const { operands, has, valuesOf } = readOptions(args, "-t -m -S --target-directory");
  const [folder] = valuesOf("-t", "--target-directory");
  const sources = folder ? operands : operands.slice(0, -1);
  const last = textOf(folder ?? operands.at(-1));
  const keeps = has("-i", "-b", "--backup") || (does === "write" ? !has("-f") : has("-n", "--no-clobber"));
  return sources.flatMap((source) => {
    const inside = `${last}/${typeof source === "string" ? nameOf(source) : STAR}`;
    const places = folder || sources.length > 1 || last.endsWith("/") ? [inside] : [last, inside];
    const to = places.map((place) => resolvePath(call.cwd, place));
    // A link is a second way to write to its source.
    const from = change(call, does, [source], does !== "write").map((each) => ({ ...each, to }));
    const filled = unseen(change(call, keeps ? "write" : "overwrite", places));
    const merged = filled.at(has("-T", "--no-target-directory") ? 0 : -1);
    return [...filled.map((each) => (each === merged ? copyOf(source, each) : each)), ...from];
  });
}

/** A script on the command line is not parsed: only a call with a plain path in it is noticed. */
function inlineScript(call: Call): Change[] {
  const [given] = readOptions(call.args, "-c -e --eval").valuesOf("-c", "-e", "--eval");
  const code = textOf(given ?? call.input?.[0]);
  const named = WRITING_CODE.test(code) ? pathsIn(code, PATH_IN_CODE).slice(0, 20) : [];
  // A here-document often holds a deleting call as text, for a file that it writes. So there, only plain paths count.
  const deleted = pathsIn(code, DELETING_CODE).filter((path) => given || !path.includes(UNKNOWN));
  return [...change(call, "delete", deleted, true), ...change(call, "write", named)];
}

/** A patch that is not in the command's text may change any file. */
function patched(call: Call): Change[] {
  if (readOptions(call.args).has("--check", "--stat", "--dry-run", "--cached")) return [];
  const paths = pathsIn(call.input?.[0], PATH_IN_PATCH);
  return paths.length > 0 ? change(call, "write", paths) : unseen(change(call, "write", [UNKNOWN]));
}

const isRedirection = ({ program }: Call): boolean => program.startsWith(">");

/** Whether what a call prints stands in the command's text. */
function printsItsText({ program, args, input }: Call): boolean {
  const passesOn = program === "tee" || (program === "cat" && args.length === 0);
  const text = passesOn ? input : /^(?:echo|printf|:|true)$/.test(program) ? args : undefined;
  return text?.every((value) => !textOf(value).includes(UNKNOWN)) ?? false;
}

/** `jq … file > new && mv new file` edits the file, as `sed -i` does. */
function isEditInPlace({ args, cwd }: Call, earlier: readonly Call[]): boolean {
  const [source, file] = readOptions(args).operands.map((word) => resolvePath(cwd, textOf(word)));
  const names = (call: Call, path: string | undefined): boolean =>
    path !== undefined &&
    isLiteral(path) &&
    call.args.some((word) => resolvePath(call.cwd, textOf(word)) === path);
  const at = earlier.findLastIndex((call) => call.program === ">" && names(call, source));
  // A redirection is listed before its own call, and after those that are piped into it.
  const feeding = at < 0 ? [] : earlier.slice(earlier[at]?.input ? 0 : at);
  return feeding.some((call) => FILTER.test(call.program) && names(call, file));
}

function git(call: Call): Change[] {
  const [name, ...args] = subcommandOf(call);
  if (name === "mv") return transfer(call, args.includes("-f") ? args : ["-n", ...args], "move");
  return [...gitChanges(call), ...(name === "apply" ? patched(call) : [])];
}

function rsync(call: Call): Change[] {
  const { operands, has } = readOptions(call.args, "-e --exclude --include");
  const last = textOf(operands.at(-1));
  if (has("-n", "--dry-run") || last.includes(":")) return [];
  const deletes = call.args.some((word) => textOf(word).startsWith("--del"));
  return operands.slice(0, -1).flatMap((source) => {
    const folder = `${last}/${textOf(source).endsWith("/") ? "" : nameOf(textOf(source))}`;
    const replaced = change(call, "overwrite", has("--ignore-existing", "-b") ? [] : [folder]);
    return unseen([
      ...change(call, deletes ? "delete" : "write", [deletes ? `${folder}/${UNKNOWN}` : folder], true),
      ...replaced.map((each) => copyOf(source, each)),
    ]);
  });
}

function changesOfCall(call: Call, at: number, calls: readonly Call[]): Change[] {
  const { program, args } = call;
  const { operands, has, valuesOf } = readOptions(args, VALUED.get(program));
  const words = args.map(textOf);
  const is = (names: string): boolean => names.split(" ").includes(program);
  const does = (what: Change["does"], values = operands, isDeep = false): Change[] =>
    change(call, what, values, isDeep);

  if (program === UNPARSED)
    return does(words.some((word) => DESTROYS.test(word)) ? "delete" : "write", [UNKNOWN], true);
  if (is("git")) return git(call);
  if (is("rm unlink shred")) return does("delete", operands, has("-r", "-R", "--recursive"));
  if (is("rimraf del-cli")) return does("delete", operands, true);
  if (is("> >> tee truncate sponge")) {
    const written = does(
      is(">>") || has("-a", "--append") ? "write" : "overwrite",
      isRedirection(call) ? args : operands,
    );
    const writer = calls.find((each, place) => place >= at && !isRedirection(each));
    return writer && printsItsText(writer) ? written : unseen(written);
  }
  if (is("mv cp") && isEditInPlace(call, calls.slice(0, at)))
    return transfer(call, ["-n", ...args], is("mv") ? "move" : "copy");
  if (is("dd")) return unseen(does("overwrite", pathsIn(words.join("\n"), /^of=(.*)/gm)));
  if (is("mv cp install ln")) return transfer(call, args, is("mv") ? "move" : is("ln") ? "write" : "copy");
  if (is("rsync")) return rsync(call);
  if ((is("tar") && /^-?\w*x|^--extract/.test(words[0] ?? "")) || (is("unzip") && !has("-l", "-p", "-t"))) {
    const [folder = "."] = readOptions(args, "-C -d --directory").valuesOf("-C", "-d", "--directory");
    return unseen(does("unpack", [folder]));
  }
  if (is("patch apply_patch"))
    return is("patch") && operands[0] ? unseen(does("write", operands.slice(0, 1))) : patched(call);
  if (is("mkdir")) return does("make-folder");
  if (is("touch chmod chown trash ed")) return does("write", operands, is("trash") || has("-R"));
  if (is("curl wget sort")) return unseen(does("write", valuesOf("-o", "-O", "--output")));
  if (is("sed perl") && has("-i", "--in-place")) return does("write", operands.slice(has("-e") ? 0 : 1));
  if (INTERPRETER.test(program)) return inlineScript(call);
  const formats = FORMATTER.test(`${program} ${words[0]}`) && !has("--check", "--diff");
  const rewrites = has("--write", "--fix", "--in-place") || (/fmt$|^prettier$/.test(program) && has("-w"));
  return formats || rewrites || words.includes("inplace") ? does("write", operands, true) : [];
}

/** What the calls of a command would do to files, in order, as far as their words tell. */
export const changesOf = (calls: readonly Call[]): Change[] => calls.flatMap(changesOfCall);
