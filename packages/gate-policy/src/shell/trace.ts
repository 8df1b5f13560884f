import { type Call, readOptions, splitAt, textOf, UNPARSED, type Value } from "./call.ts";
import { expandWord, splitAssignment } from "./expand.ts";
import { outputOf } from "./output.ts";
import { parseShell } from "./parse.ts";
import { nameOf, resolvePath, STAR, UNKNOWN } from "./pattern.ts";
import type { Node, Redirect, Word } from "./syntax.ts";
import { innerOf } from "./wrappers.ts";

/** Where a command starts, and what has been found out about the disk. */
export interface Start {
  readonly cwd: string;
  readonly home?: string | undefined;
  readonly temp?: string | undefined;
  /** Folders that a `cd` would fail to enter. */
  readonly missing?: ReadonlySet<string>;
}

/** What a subshell inherits, and cannot hand back. */
interface Shell {
  cwd: string;
  /** Where the shell still is after a `cd` that fails. */
  stuckIn?: string | undefined;
  readonly pushed: string[];
  readonly variables: Map<string, readonly Value[]>;
}

type Flow = Pick<Call, "input" | "chain" | "isSure" | "isBackground">;
type Output = readonly Value[];

/** Past either, the rest of the command counts as not parsed. */
const MAX_STEPS = 4000;
const MAX_LENGTH = 1_000_000;

const fork = (shell: Shell): Shell => ({
  ...shell,
  pushed: [...shell.pushed],
  variables: new Map(shell.variables),
});

/** Every program that a command may start, in order, with its words and its folder. Nothing is run. */
export function traceCommand(command: string, { cwd, home, temp = "/tmp", missing }: Start): Call[] {
  const calls: Call[] = [];
  let steps = 0;
  let hasDotglob = false;

  function step(): void {
    if (++steps > MAX_STEPS) throw new RangeError("Too many steps.");
  }

  const expand = (word: Word, shell: Shell, flow: Flow): Output =>
    expandWord(word, {
      variable: (name) => (name === "PWD" ? [shell.cwd] : shell.variables.get(name)),
      output: (script) => walk(script, fork(shell), flow),
    });

  function changeFolder({ program, args }: Call, shell: Shell): void {
    const [named = shell.variables.get("HOME")?.[0] ?? UNKNOWN] = readOptions(args).operands;
    const goesBack = program === "popd" || named === "-";
    const folder = goesBack ? (shell.pushed.pop() ?? UNKNOWN) : resolvePath(shell.cwd, textOf(named));
    const mayBeMade = calls
      .slice(0, -1)
      .some((call) => call.args.some((word) => textOf(word).includes(nameOf(folder))));
    if (missing?.has(folder) && !mayBeMade) shell.stuckIn ??= shell.cwd;
    if (!goesBack) shell.pushed.push(shell.cwd);
    shell.cwd = folder;
  }

  function runScript([text, ...args]: Output, shell: Shell, flow: Flow): Output {
    for (const [at, value] of args.entries()) shell.variables.set(String(at), [value]);
    if (args.length > 0) shell.variables.set("@", args.slice(1));
    const script = textOf(text).length <= MAX_LENGTH && parseShell(textOf(text));
    return script ? walk(script, shell, { ...flow, input: undefined }) : giveUp(textOf(text));
  }

  function giveUp(text: string): Output {
    calls.push({ program: UNPARSED, args: text.split(/[\s;&|()<>'"`]+/), cwd, isSure: false });
    return [UNKNOWN];
  }

  function run([name, ...args]: Output, shell: Shell, flow: Flow): Output {
    if (name === undefined) return [];
    step();
    hasDotglob ||= name === "shopt" && args.includes("dotglob");
    // Unlike `*`, `**` takes in names that start with a dot.
    const widened = (word: Value): Value =>
      typeof word === "string" ? word.replaceAll(STAR, STAR + STAR) : word;
    const call = {
      ...flow,
      program: nameOf(textOf(name)),
      args: hasDotglob ? args.map(widened) : args,
      cwd: shell.cwd,
    };
    calls.push(call);
    if (/^(?:cd|pushd|popd)$/.test(call.program)) changeFolder(call, shell);
    if (/^(?:exit|return)$/.test(call.program)) shell.stuckIn = undefined;
    if (/^(?:read|mapfile|readarray|unset)$/.test(call.program)) {
      const names = readOptions(args, "-d -p -n").operands;
      const lines = (names.length === 1 && flow.input) || [UNKNOWN];
      for (const name of names) shell.variables.set(textOf(name), splitAt(lines, "\n"));
    }
    const inner = innerOf(call);
    if (inner.length === 0) return outputOf(call, temp);
    return inner.flatMap(({ kind, words, cwd = shell.cwd }) => {
      if (kind === "output") return words;
      const own = /^(?:eval|builtin|command)$/.test(call.program) ? shell : { ...fork(shell), cwd };
      return kind === "script" ? runScript(words, own, flow) : run(words, own, flow);
    });
  }

  function walkCall({ words }: Node, shell: Shell, flow: Flow): Output {
    const isDeclaration = /^(?:export|local|declare|readonly)$/.test(words[0]?.raw ?? "");
    const values: Value[] = [];
    const assigned: [string, Output][] = [];
    for (const word of words) {
      const assignment = (isDeclaration || values.length === 0) && splitAssignment(word);
      if (assignment) assigned.push([assignment[0], expand(assignment[1], shell, flow)]);
      else values.push(...expand(word, shell, flow));
    }
    // Before a program, an assignment is for that program alone.
    const own =
      values.length === 0 || isDeclaration || assigned.length === 0 || values[0] === "read"
        ? shell
        : fork(shell);
    // After one that may not run, the earlier value is possible too.
    for (const [name, value] of assigned)
      own.variables.set(name, [...(flow.isSure ? [] : (own.variables.get(name) ?? [])), ...value]);
    return run(values, own, flow);
  }

  /** Gives what the command would read, if a redirection says so. */
  function redirect({ operator, target }: Redirect, shell: Shell, flow: Flow): Output | undefined {
    const [first] = target.parts;
    const isProcess = /^[<>]\(/.test(target.raw) && first?.kind === "opaque";
    const args = expand(isProcess ? { raw: "", parts: first.parts } : target, shell, flow);
    if (/^\d*<(?:<|$)/.test(operator)) return isProcess || operator.includes("<<") ? args : [UNKNOWN];
    const isFile =
      !isProcess && !/^(?:\/dev\/|(?:\d+|-)$)/.test(operator.endsWith("&") ? target.raw : `${args[0]}x`);
    const program = /^(?:\d*|&)>[|&]?$/.test(operator) ? ">" : ">>";
    if (isFile) calls.push({ ...flow, program, args, cwd: shell.cwd });
    return undefined;
  }

  function walk(node: Node, shell: Shell, outer: Flow): Output {
    step();
    let flow = outer;
    for (const each of node.redirects) flow = { ...flow, input: redirect(each, shell, outer) ?? flow.input };
    const perhaps = { ...flow, isSure: false, chain: undefined };
    switch (node.kind) {
      case "call":
        return walkCall(node, shell, flow);
      case "sequence":
        return node.nodes.flatMap((inner) => {
          const output = walk(inner, shell, flow);
          shell.cwd = shell.stuckIn ?? shell.cwd;
          shell.stuckIn = undefined;
          return output;
        });
      case "and": {
        const chain = flow.chain ?? node;
        return node.nodes.flatMap((inner, at) =>
          walk(inner, shell, { ...flow, chain, isSure: flow.isSure && !at }),
        );
      }
      case "pipe":
        return (
          node.nodes.reduce((input, inner) => walk(inner, fork(shell), { ...flow, input }), flow.input) ?? []
        );
      case "subshell":
      case "background": {
        const isBackground = flow.isBackground || node.kind === "background";
        return node.nodes.flatMap((inner) => walk(inner, fork(shell), { ...flow, isBackground }));
      }
      case "for":
        return node.words
          .slice(1)
          .flatMap((word) => expand(word, shell, flow))
          .flatMap((value) => {
            shell.variables.set(node.words[0]?.raw ?? "", [value]);
            return node.nodes.flatMap((inner) => walk(inner, shell, perhaps));
          });
      default:
        for (const word of node.words) expand(word, shell, flow);
        return node.nodes.flatMap((inner, at) =>
          walk(inner, shell, node.kind === "or" && !at ? flow : perhaps),
        );
    }
  }

  const variables = new Map([["TMPDIR", [temp]]]);
  if (home) variables.set("HOME", [home]);
  try {
    runScript([command], { cwd, pushed: [], variables }, { isSure: true });
  } catch {
    giveUp(command);
  }
  return calls;
}
