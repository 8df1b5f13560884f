import { type Call, isAmong, lookUp, readGit, readOptions, textOf, type Value } from "../shell/call.ts";
import { isLiteral, UNKNOWN, wildcardsIn } from "../shell/pattern.ts";
import { type Change, EVERY_LAYER, type Layer, type Target, TRACKED, targetOf } from "./target.ts";

const EXCLUDES = /^:(?:[!^]|\(exclude\))/;
/** Git's pathspec for the whole repository. */
const ALL = [":/"];
/** The options that take a value. */
const VALUED = {
  checkout: "-b= -B= --orphan=",
  switch: "-c= -C= --orphan=",
  restore: "-s= --source=",
  clean: "-e= --exclude=",
  commit: "-m= -F= -C= -c= --message= --file= --author= --date= --fixup=",
  stash: "-m= --message=",
};

function targetsOf(pathspecs: readonly Value[], cwd: string): Target[] {
  const toTarget = (value: Value): Target =>
    targetOf(typeof value === "string" ? wildcardsIn(value) : value, cwd, true, { crossesFolders: true });
  const named = pathspecs.filter((value) => !EXCLUDES.test(textOf(value)));
  const except = pathspecs
    .filter((value) => !named.includes(value))
    .map((value) => toTarget(textOf(value).replace(EXCLUDES, "")))
    .filter(({ isGuess }) => !isGuess);
  return (named.length === 0 && pathspecs.length > 0 ? ["."] : named).map((value) =>
    // Any other magic than that of `ALL` is not followed.
    textOf(value).startsWith(":")
      ? { ...toTarget("."), except, isRepository: true, isGuess: value !== ":/" || !isLiteral(cwd) }
      : { ...toTarget(value), except },
  );
}

/** What a call of `git` would do to uncommitted work. */
export function gitChanges(call: Call): Change[] {
  const { name, args, cwd } = readGit(call);
  const { options, operands, dashes, has, valuesOf } = readOptions(args, lookUp(VALUED, name));
  const [first, ...others] = operands;
  const isForced = has("-f --force");
  const commit = dashes === 0 ? "" : textOf(first);
  const mayBeCommit = commit !== "" && !/\.[a-z]\w*$|^\.|\/$/i.test(commit);
  const orAll = (values: readonly Value[]): readonly Value[] => (values.length > 0 ? values : ALL);
  const repositories = isLiteral(cwd) && !has("--recurse-submodules") ? undefined : "any";
  const does = (
    does: Change["does"],
    layers: readonly Layer[],
    pathspecs: readonly Value[] = ALL,
    more?: Partial<Change>,
  ): Change[] =>
    targetsOf(has("--pathspec-from-file") ? [":"] : pathspecs, cwd).map((target) => ({
      ...target,
      does,
      layers,
      call,
      repositories,
      ...more,
    }));

  const discardAll = (): Change[] => does("discard", TRACKED, ALL, { commit });

  if (has(isAmong(name, "clean rm add") ? "-n --dry-run" : "--dry-run")) return [];
  if (has("--abort --skip") && isAmong(name, "merge cherry-pick revert rebase am"))
    return does("discard", isAmong(name, "rebase am") ? TRACKED : ["staged"]);
  switch (name) {
    case "reset":
      if (has("--hard")) return discardAll();
      if (has("--merge")) return does("discard", ["staged"]);
      return has("--soft")
        ? []
        : does("unstage", ["staged"], mayBeCommit && !others[0] ? ALL : orAll(operands));
    case "switch":
      return isForced || has("--discard-changes") ? discardAll() : [];
    case "checkout": {
      // A lone word is a branch or a path. Of several, the first is a commit or a path.
      const paths = operands.slice(dashes);
      const isUnseen = dashes === undefined ? others.length > 0 && mayBeCommit : dashes > 0;
      if (isForced && (paths.length === 0 || (dashes === undefined && paths.length === 1 && first !== ".")))
        return discardAll();
      if (has("-b -B --orphan --detach -t --track")) return [];
      return does("discard", isUnseen ? TRACKED : ["unstaged"], paths, { isUnseen, commit });
    }
    case "restore": {
      const isStaged = has("-S --staged");
      if (isStaged && !has("-W --worktree")) return does("unstage", ["staged"], operands);
      const [commit] = valuesOf("-s --source");
      return does("discard", isStaged ? TRACKED : ["unstaged"], operands, { isUnseen: !!commit, commit });
    }
    case "clean": {
      if (!isForced || has("-X")) return [];
      // As in a `.gitignore`, a bare name is found at any depth.
      const spared = valuesOf("-e --exclude")
        .map((text) => targetOf(wildcardsIn(`${/\/./.test(text) ? "." : "**"}/${text}`), cwd, true, {}))
        .filter(({ isGuess }) => !isGuess);
      return does("discard", ["untracked"], first ? operands : ["."], {
        sparesNewFolders: !has("-d") && !first,
        // Forced twice, it deletes untracked repositories too.
        repositories: options.filter(([name]) => /^--?f/.test(name)).length > 1 ? "any" : repositories,
      }).map((change) => ({ ...change, except: [...spared, ...(change.except ?? [])] }));
    }
    case "rm":
      // Without force it refuses a file with changes.
      return has("--cached")
        ? does("unstage", TRACKED, operands)
        : does("delete", isForced ? TRACKED : [], operands);
    case "checkout-index":
      return isForced ? does("discard", ["unstaged"], has("-a --all") ? ["."] : operands) : [];
    case "read-tree":
      return has("--reset") && has("-u") ? does("discard", TRACKED) : [];
    case "apply":
      return has("-R --reverse") && !has("--check --cached") && call.input?.includes(UNKNOWN)
        ? does("discard", ["unstaged"], ALL, { isGuess: true })
        : [];
    case "worktree":
      return first === "remove" && isForced ? does("delete", EVERY_LAYER, others) : [];
    case "submodule": {
      const discards =
        first === "foreach" ? /\b(?:reset|clean|checkout|restore|rm)\b/.test(others.join(" ")) : isForced;
      return discards && first !== "add" ? does("discard", EVERY_LAYER, ALL, { repositories: "nested" }) : [];
    }
    case "add":
      return has("-p") ? [] : does("stage", has("-u --update") ? TRACKED : EVERY_LAYER, orAll(operands));
    case "commit":
      return does("commit", has("-a --all") || first ? TRACKED : ["staged"], orAll(operands));
    case "stash": {
      const stash = first === "clear" ? first : textOf(others[0] ?? "0").replace(/^\d+$/, "stash@{$&}");
      if (isAmong(first, "drop clear")) return does("drop", EVERY_LAYER, ALL, { stash });
      if (isAmong(first, "pop apply")) return does("unstash", EVERY_LAYER, ALL, { stash });
      if ((commit && !isAmong(first, "push save")) || has("-p -S --staged")) return [];
      const paths = first === "save" ? [] : commit ? others : operands;
      return does("stash", has("-u -a --include-untracked --all") ? EVERY_LAYER : TRACKED, orAll(paths));
    }
    default:
      return [];
  }
}
