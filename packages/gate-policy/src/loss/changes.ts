import { type Call, readOptions, textOf, UNPARSED, type Value } from "../shell/call.ts";
import { nameOf, resolvePath, STAR, UNKNOWN } from "../shell/pattern.ts";
import type { Change } from "./change.ts";
import { gitChanges, subcommandOf } from "./git-changes.ts";
import { targetOf } from "./target.ts";

const DESTROYS = /^(?:(?:.*\/)?rm|unlink|shred|rimraf|-delete|--hard|clean|checkout|restore)$/;
const INTERPRETER = /^(?:python[\d.]*|node|bun|deno|ruby|perl|php)$/;
const DELETING_CODE =
  /\b(?:rmtree|rmSync|unlink(?:Sync)?|os\.remove|rm_rf|fs\.rm)\(\s*(?:["']([^"']+)["']\s*[,)])?/g;
const WRITING_CODE =
  /\bwrite|\bappend|\brename|\bdump\(|open\([^)]{0,200},\s*["'][wa]|\bunlink|\brm|\bremove/;
const PATH_IN_CODE = /["'`]([\w@~./-]{0,200}[./][\w@./-]{1,200})["'`]/g;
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

/** `mv`, `cp` and their kin. Whether the last operand is a folder is left open, and both readings are kept. */
function transfer(call: Call, args: readonly Value[], does: "move" | "copy" | "write"): Change[] {
  const { operands, has, valuesOf } = readOptions(args, "-t -m -S --target-directory --exclude --include");
  const [folder] = valuesOf("-t", "--target-directory");
  const sources = folder ? operands : operands.slice(0, -1);
  const last = textOf(folder ?? operands.at(-1));
  const keeps =
    has("-n", "-i", "-b", "--no-clobber", "--backup") || (does === "write" && !has("-f", "--force"));
  return sources.flatMap((source) => {
    const inside = `${last}/${typeof source === "string" ? nameOf(source) : STAR}`;
    const places = folder || sources.length > 1 || last.endsWith("/") ? [inside] : [last, inside];
    const to = places.map((place) => resolvePath(call.cwd, place));
    // A link is a second way to write to its source, which is named from the link's folder.
    const from = change(call, does, [source], does !== "write").map((each) => ({ ...each, to }));
    return [...unseen(change(call, keeps ? "write" : "overwrite", places)), ...from];
  });
}

/** A script on the command line is not parsed: only a call with a plain path in it is noticed. */
function inlineScript(call: Call): Change[] {
  const [given] = readOptions(call.args, "-c -e --eval").valuesOf("-c", "-e", "--eval");
  const code = textOf(given ?? call.input?.[0]);
  // A long script often holds such a call as text, for a file that it writes.
  const deleted = given ? Array.from(code.matchAll(DELETING_CODE), ([, path]) => path ?? UNKNOWN) : [];
  const named = WRITING_CODE.test(code)
    ? Array.from(code.matchAll(PATH_IN_CODE), ([, path = ""]) => path)
    : [];
  return [
    ...change(call, "delete", deleted, true),
    ...change(call, "write", [...new Set(named)].slice(0, 20)),
  ];
}

function patched(call: Call): Change[] {
  const names = textOf(call.input?.[0]).matchAll(/^(?:(?:\+\+\+|---) (?:[ab]\/)?|\*\*\* \w+ File: )(\S+)/gm);
  return change(
    call,
    "write",
    Array.from(names, ([, path = ""]) => path).filter((path) => path !== "/dev/null"),
  );
}

function git(call: Call): Change[] {
  const [name, ...args] = subcommandOf(call);
  if (name === "mv")
    return transfer(call, args.some((word) => word === "-f") ? args : ["-n", ...args], "move");
  return [...gitChanges(call), ...(name === "apply" ? patched(call) : [])];
}

function rsync(call: Call): Change[] {
  const { operands, has } = readOptions(call.args, "-e --exclude --include");
  const last = textOf(operands.at(-1));
  if (has("-n", "--dry-run") || last.includes(":")) return [];
  return operands.slice(0, -1).flatMap((source) => {
    const folder = textOf(source).endsWith("/") ? last : `${last}/${nameOf(textOf(source))}`;
    const deletes = call.args.some((word) => textOf(word).startsWith("--del"));
    return unseen(
      deletes
        ? change(call, "delete", [`${folder}/${UNKNOWN}`], true)
        : change(call, "write", [folder], true),
    );
  });
}

function changesOfCall(call: Call): Change[] {
  const { program, args } = call;
  const { operands, has, valuesOf } = readOptions(args, VALUED.get(program));
  switch (program) {
    case UNPARSED:
      return change(
        call,
        args.some((word) => DESTROYS.test(textOf(word))) ? "delete" : "write",
        [UNKNOWN],
        true,
      );
    case "git":
      return git(call);
    case "rm":
    case "unlink":
    case "shred":
      return change(call, "delete", operands, has("-r", "-R", "--recursive"));
    case "rimraf":
    case "del-cli":
      return change(call, "delete", operands, true);
    case ">":
    case ">>":
      return change(call, program === ">" ? "overwrite" : "write", args);
    case "tee":
    case "truncate":
    case "sponge":
      return change(call, has("-a", "--append") ? "write" : "overwrite", operands);
    case "dd":
      return unseen(
        change(
          call,
          "overwrite",
          args.flatMap((word) => /^of=(.*)/s.exec(textOf(word))?.[1] ?? []),
        ),
      );
    case "mv":
    case "cp":
    case "ln":
      return transfer(call, args, program === "mv" ? "move" : program === "cp" ? "copy" : "write");
    case "install":
      return transfer(call, args, "copy");
    case "rsync":
      return rsync(call);
    case "tar":
    case "unzip": {
      const extracts =
        program === "unzip" ? !has("-l", "-p", "-t") : /^-?\w*x|^--extract/.test(textOf(args[0]));
      const [folder = "."] = readOptions(args, "-C -d --directory").valuesOf("-C", "-d", "--directory");
      return extracts ? unseen(change(call, "unpack", [folder])) : [];
    }
    case "patch":
    case "apply_patch":
      return [...patched(call), ...unseen(change(call, "write", operands.slice(0, 1)))];
    case "mkdir":
      return change(call, "make-folder", operands);
    case "touch":
    case "chmod":
    case "chown":
    case "trash":
    case "ed":
      return change(call, "write", operands, program === "trash" || has("-R"));
    case "curl":
    case "wget":
    case "sort":
      return unseen(change(call, "write", valuesOf("-o", "-O", "--output")));
    case "sed":
    case "perl":
      if (has("-i", "--in-place")) return change(call, "write", operands.slice(has("-e") ? 0 : 1));
  }
  if (INTERPRETER.test(program)) return inlineScript(call);
  const flags = readOptions(args);
  const formats = FORMATTER.test(`${program} ${textOf(args[0])}`) && !flags.has("--check", "--diff");
  const rewrites =
    flags.has("--write", "--fix", "--in-place") || (/fmt$|^prettier$/.test(program) && flags.has("-w"));
  return formats || rewrites || args.includes("inplace") ? change(call, "write", flags.operands, true) : [];
}

/** What the calls of a command would do to files, in order, as far as their words tell. */
export const changesOf = (calls: readonly Call[]): Change[] => calls.flatMap(changesOfCall);
