import {
  type Call,
  isAmong,
  lookUp,
  readGit,
  readOptions,
  textOf,
  UNPARSED,
  type Value,
} from "../shell/call.ts";
import { isLiteral, nameOf, resolvePath, STAR, UNKNOWN } from "../shell/pattern.ts";
import { gitChanges } from "./git-changes.ts";
import { type Change, EVERY_LAYER, targetOf } from "./target.ts";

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
const VALUED = {
  truncate: "-s=",
  "sed perl": "-e= -f= --eval=",
  "curl sort": "-o= --output=",
  wget: "-O=",

  rsync: "-e= --exclude= --include=",
  "tar unzip": "-C= -d= --directory=",
};
const DEEP = { isDeep: true };
const UNSEEN = { isUnseen: true };

export const changesTo = (
  call: Call,
  does: Change["does"],
  values: readonly Value[],
  more?: Partial<Change>,
): Change[] =>
  values
    .filter(Boolean)
    .map((value) => ({ ...targetOf(value, call.cwd), does, call, layers: EVERY_LAYER, ...more }));

const pathsIn = (text: Value | undefined, pattern: RegExp): string[] => [
  ...new Set(Array.from(textOf(text).matchAll(pattern), ([, path = UNKNOWN]) => path)),
];

/** `mv`, `cp` and their kin. Whether the last operand is a folder is left open, and both readings are kept. */
function transfer(
  call: Call,
  args: readonly Value[],
  does: "move" | "copy" | "write",
  keeps: boolean,
): Change[] {
  const { operands, has, valuesOf } = readOptions(args, "-t= -m= -S= --target-directory=");
  const [folder] = valuesOf("-t --target-directory");
  const sources = folder ? operands : operands.slice(0, -1);
  const last = folder ?? textOf(operands.at(-1));
  const fills = keeps || has("-i -b --backup") ? "write" : "overwrite";
  return sources.flatMap((source) => {
    const inside = `${last}/${typeof source === "string" ? nameOf(source) : STAR}`;
    const places = folder || sources.length > 1 || last.endsWith("/") ? [inside] : [last, inside];
    const merged = has("-T --no-target-directory") ? places[0] : inside;
    const from = targetOf(source, call.cwd, true);
    return [
      ...places.flatMap((place) =>
        changesTo(call, fills, [place], { ...UNSEEN, from: place === merged ? from : undefined }),
      ),
      // A link is a second way to write to its source.
      ...changesTo(call, does, [source], {
        isDeep: does !== "write",
        to: places.map((place) => resolvePath(call.cwd, place)),
      }),
    ];
  });
}

/** A script on the command line is not parsed: only a call with a plain path in it is noticed. */
function inlineScript(call: Call): Change[] {
  const [given] = readOptions(call.args, "-c= -e= --eval=").valuesOf("-c -e --eval");
  const code = textOf(given ?? call.input?.[0]);
  const named = WRITING_CODE.test(code) ? pathsIn(code, PATH_IN_CODE).slice(0, 20) : [];
  // A here-document often holds a deleting call as text, for a file that it writes. So there, only plain paths count.
  const deleted = pathsIn(code, DELETING_CODE).filter((path) => given || !path.includes(UNKNOWN));
  return [...changesTo(call, "delete", deleted, DEEP), ...changesTo(call, "write", named)];
}

/** A patch that is not in the command's text may change any file. */
function patched(call: Call): Change[] {
  if (readOptions(call.args).has("--check --stat --dry-run --cached")) return [];
  const paths = pathsIn(call.input?.[0], PATH_IN_PATCH);
  return paths.length > 0 ? changesTo(call, "write", paths) : changesTo(call, "write", [UNKNOWN], UNSEEN);
}

/** Whether what the first program among the calls prints stands in the command's text. */
function printsItsText(calls: readonly Call[]): boolean {
  const { program, args, input } = calls.find(({ program }) => !program.startsWith(">")) ?? {};
  const passesOn = program === "tee" || (program === "cat" && args?.length === 0);
  const text = passesOn ? input : isAmong(program, "echo printf : true") ? args : undefined;
  return text?.every((value) => !textOf(value).includes(UNKNOWN)) ?? false;
}

/** `jq … file > new && mv new file` edits the file, as `sed -i` does. */
function isEditInPlace(paths: readonly string[], earlier: readonly Call[]): boolean {
  const names = ({ args, cwd }: Call, path = UNKNOWN): boolean =>
    isLiteral(path) && args.some((word) => resolvePath(cwd, textOf(word)) === path);
  const at = earlier.findLastIndex((call) => call.program === ">" && names(call, paths[0]));
  // A redirection is listed before its own call, and after those that are piped into it.
  const feeding = at < 0 ? [] : earlier.slice(earlier[at]?.input ? 0 : at);
  return feeding.some((call) => FILTER.test(call.program) && names(call, paths[1]));
}

function changesOfCall(call: Call, at: number, calls: readonly Call[]): Change[] {
  const { program, args, cwd } = call;
  const is = (names: string): boolean => isAmong(program, names);
  const { operands, has, valuesOf } = readOptions(args, lookUp(VALUED, program));
  const words = args.map(textOf);
  const does = (what: Change["does"], values: readonly Value[], more?: Partial<Change>): Change[] =>
    changesTo(call, what, values, more);

  if (is(UNPARSED))
    return does(words.some((word) => DESTROYS.test(word)) ? "delete" : "write", [UNKNOWN], DEEP);
  if (is("git")) {
    const { name, args, cwd } = readGit(call);
    if (name === "mv") return transfer({ ...call, cwd }, args, "move", !has("-f --force"));
    return [...gitChanges(call), ...(name === "apply" ? patched(call) : [])];
  }
  if (is("rm unlink shred rimraf del-cli"))
    return does("delete", operands, { isDeep: has("-r -R --recursive") || is("rimraf del-cli") });
  if (is("> >> tee truncate sponge"))
    return does(is(">>") || has("-a --append") ? "write" : "overwrite", is("> >>") ? args : operands, {
      isUnseen: !printsItsText(calls.slice(at)),
    });
  if (is("dd")) return does("overwrite", pathsIn(words.join("\n"), /^of=(.*)/gm), UNSEEN);
  if (is("ln")) return transfer(call, args, "write", !has("-f"));
  if (is("mv cp install")) {
    const paths = operands.map((word) => resolvePath(cwd, textOf(word)));
    const keeps = has("-n --no-clobber") || isEditInPlace(paths, calls.slice(0, at));
    return transfer(call, args, is("mv") ? "move" : "copy", keeps);
  }
  if (is("rsync")) {
    const last = textOf(operands.at(-1));
    const deletes = words.some((word) => word.startsWith("--del"));
    return operands.slice(0, has("-n --dry-run") || last.includes(":") ? 0 : -1).flatMap((source) => {
      const folder = `${last}/${textOf(source).replace(/^.*\//s, "")}`;
      const from = targetOf(source, cwd, true);
      return [
        ...does(deletes ? "delete" : "write", [deletes ? `${folder}/${UNKNOWN}` : folder], {
          ...DEEP,
          ...UNSEEN,
        }),
        ...does("overwrite", has("--ignore-existing -b") ? [] : [folder], { ...UNSEEN, from }),
      ];
    });
  }
  if ((is("tar") && /^-?\w*x|^--extract/.test(words[0] ?? "")) || (is("unzip") && !has("-l -p -t")))
    return does("unpack", [valuesOf("-C -d --directory")[0] ?? "."], UNSEEN);
  if (is("patch") && operands[0]) return does("write", operands.slice(0, 1), UNSEEN);
  if (is("patch apply_patch")) return patched(call);
  if (is("mkdir")) return does("make-folder", operands);
  if (is("touch chmod chown trash ed")) return does("write", operands, { isDeep: is("trash") || has("-R") });
  if (is("curl wget sort")) return does("write", valuesOf("-o -O --output"), UNSEEN);
  if (is("sed perl") && has("-i --in-place")) return does("write", operands.slice(has("-e") ? 0 : 1));
  if (INTERPRETER.test(program)) return inlineScript(call);
  const formats = FORMATTER.test(`${program} ${words[0]}`) && !has("--check --diff");
  const rewrites = has("--write --fix --in-place") || (/fmt$|^prettier$/.test(program) && has("-w"));
  return formats || rewrites || words.includes("inplace") ? does("write", operands, DEEP) : [];
}

/** What the calls of a command would do to files, in order, as far as their words tell. */
export const changesOf = (calls: readonly Call[]): Change[] => calls.flatMap(changesOfCall);
