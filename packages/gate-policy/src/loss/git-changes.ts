import { type Call, readOptions, textOf, type Value } from "../shell/call.ts";
import { isLiteral, resolvePath, toRegExp, UNKNOWN, wildcardsIn } from "../shell/pattern.ts";
import { type Change, EVERY_LAYER, type Layer, TRACKED } from "./change.ts";
import { type Target, targetOf } from "./target.ts";

const GLOBAL_VALUED = "-C -c --git-dir --work-tree --namespace --config-env";
const EXCLUDES = /^:(?:[!^]|\(exclude\))/;
const VALUED: Readonly<Record<string, string>> = {
  checkout: "-b -B --orphan",
  switch: "-c -C --orphan",
  restore: "-s --source",
  clean: "-e --exclude",
  commit: "-m -F -C -c --message --file --author --date --fixup",
  stash: "-m --message",
};

/** The word after `git` and its own options, and the words after that. */
export const subcommandOf = ({ args }: Call): readonly Value[] =>
  readOptions(args, GLOBAL_VALUED, true).operands;

/** What a call of `git` would do to uncommitted work. */
export function gitChanges(call: Call): Change[] {
  const global = readOptions(call.args, GLOBAL_VALUED, true);
  const cwd = global.valuesOf("-C", "--work-tree").map(textOf).reduce(resolvePath, call.cwd);
  const [name, ...args] = global.operands;
  const { operands, dashes, has, valuesOf } = readOptions(args, VALUED[textOf(name)]);
  const [first, ...others] = operands;
  const isForced = has("-f", "--force");
  const commit = dashes === 0 ? "" : textOf(first);
  const mayBeCommit = commit !== "" && !/\.[a-z]\w*$|^\.|\/$/i.test(commit);
  const everything: Target = { ...targetOf(".", cwd, true), isRepository: true };

  function pathspecs(values: readonly Value[]): Target[] {
    if (has("--pathspec-from-file")) return [{ ...everything, isGuess: true }];
    const named = values.filter((value) => !EXCLUDES.test(textOf(value)));
    const except = values
      .filter((value) => !named.includes(value))
      .map((value) => wildcardsIn(textOf(value).replace(EXCLUDES, "")))
      .map((path) => targetOf(path, cwd, true, { crossesFolders: true }))
      .filter(({ isGuess }) => !isGuess);
    return (named.length === 0 && values.length > 0 ? ["."] : named).map((value) => {
      const spelled = typeof value === "string" ? wildcardsIn(value) : value;
      const isMagic = textOf(value).startsWith(":");
      const target = isMagic ? everything : targetOf(spelled, cwd, true, { crossesFolders: true });
      return { ...target, except, isGuess: target.isGuess || (isMagic && value !== ":/") };
    });
  }
  const each = (
    does: Change["does"],
    layers: readonly Layer[],
    targets = [everything],
    more = {},
  ): Change[] =>
    targets.map((target) => ({
      does,
      target,
      layers,
      call,
      repositories: isLiteral(cwd) && !has("--recurse-submodules") ? undefined : "any",
      ...more,
    }));
  const orAll = (values: readonly Value[]): Target[] =>
    values.length > 0 ? pathspecs(values) : [everything];

  switch (name) {
    case "reset":
      if (has("--hard")) return each("discard", TRACKED, [everything], { commit });
      if (has("--merge")) return each("discard", ["staged"]);
      return has("--soft")
        ? []
        : each("unstage", ["staged"], orAll(mayBeCommit && others.length === 0 ? [] : operands));
    case "checkout": {
      const paths = operands.slice(dashes ?? 0);
      // A lone word is a branch or a path. Of several, the first is a commit or a path.
      const isFromCommit = dashes === undefined ? others.length > 0 && mayBeCommit : dashes > 0;
      const isWhole =
        isForced && (paths.length === 0 || (dashes === undefined && paths.length === 1 && first !== "."));
      if (isWhole) return each("discard", TRACKED, [everything], { commit });
      if (has("-b", "-B", "--orphan", "--detach", "-t", "--track")) return [];
      return each("discard", isFromCommit ? TRACKED : ["unstaged"], pathspecs(paths), {
        isUnseen: isFromCommit,
        commit,
      });
    }
    case "switch":
      return isForced || has("--discard-changes") ? each("discard", TRACKED, [everything], { commit }) : [];
    case "restore": {
      const isStaged = has("-S", "--staged");
      if (isStaged && !has("-W", "--worktree")) return each("unstage", ["staged"], pathspecs(operands));
      const source = textOf(valuesOf("-s", "--source")[0]);
      return each("discard", isStaged ? TRACKED : ["unstaged"], pathspecs(operands), {
        isUnseen: source !== "",
        commit: source,
      });
    }
    case "clean": {
      const needsForce = !global
        .valuesOf("-c")
        .some((setting) => /^clean\.requireforce/i.test(textOf(setting)));
      if (has("-n", "--dry-run", "-X") || (needsForce && !isForced)) return [];
      const spares = {
        folders: !has("-d") && operands.length === 0,
        names: valuesOf("-e", "--exclude").map((text) =>
          toRegExp(wildcardsIn(`**/${textOf(text).replace(/^\/|\/$/g, "")}/**`)),
        ),
      };
      // Forced twice, it deletes untracked repositories too.
      const more = /f.*f/.test(args.filter((word) => /^-\w+$|^--force$/.test(textOf(word))).join())
        ? { spares, repositories: "any" }
        : { spares };
      return each("discard", ["untracked"], pathspecs(operands.length > 0 ? operands : ["."]), more);
    }
    case "rm":
      if (has("-n", "--dry-run")) return [];
      if (has("--cached")) return each("unstage", TRACKED, pathspecs(operands));
      // Without force it refuses a file with changes.
      return each("delete", isForced ? TRACKED : [], pathspecs(operands));
    case "checkout-index":
      return isForced ? each("discard", ["unstaged"], pathspecs(has("-a", "--all") ? ["."] : operands)) : [];
    case "read-tree":
      return has("--reset") && has("-u") ? each("discard", TRACKED) : [];
    case "merge":
    case "cherry-pick":
    case "revert":
      return has("--abort", "--skip") ? each("discard", ["staged"]) : [];
    case "rebase":
    case "am":
      return has("--abort", "--skip") ? each("discard", TRACKED) : [];
    case "apply":
      return has("-R", "--reverse") && !has("--check", "--cached") && call.input?.includes(UNKNOWN)
        ? each("discard", ["unstaged"], [{ ...everything, isGuess: true }])
        : [];
    case "worktree":
      return first === "remove" && isForced ? each("delete", EVERY_LAYER, pathspecs(others)) : [];
    case "submodule": {
      const discards =
        first === "foreach" ? /\b(?:reset|clean|checkout|restore|rm)\b/.test(others.join(" ")) : isForced;
      return discards && first !== "add"
        ? each("discard", EVERY_LAYER, [everything], { repositories: "nested" })
        : [];
    }
    case "add":
      if (has("-n", "--dry-run", "-p")) return [];
      return each("stage", has("-u", "--update") ? TRACKED : EVERY_LAYER, orAll(operands));
    case "commit":
      return has("--dry-run")
        ? []
        : each("commit", has("-a", "--all") || first ? TRACKED : ["staged"], orAll(operands));
    case "stash": {
      const stash = textOf(others[0]).replace(/^\d+$/, "stash@{$&}") || "stash@{0}";
      if (first === "drop" || first === "clear")
        return each("drop", EVERY_LAYER, [everything], { stash: first === "drop" ? stash : undefined });
      if (first === "pop" || first === "apply") return each("unstash", EVERY_LAYER, [everything], { stash });
      if ((first && dashes !== 0 && first !== "push" && first !== "save") || has("-p", "-S", "--staged"))
        return [];
      const paths = first === "save" ? [] : dashes === 0 ? operands : others;
      return each(
        "stash",
        has("-u", "-a", "--include-untracked", "--all") ? EVERY_LAYER : TRACKED,
        orAll(paths),
      );
    }
    default:
      return [];
  }
}
