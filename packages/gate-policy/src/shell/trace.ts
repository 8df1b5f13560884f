import { type Call, isAmong, readOptions, splitAt, textOf, UNPARSED, type Value } from "./call.ts";
import { expandWord, splitAssignment } from "./expand.ts";
import { outputOf } from "./output.ts";
import { parseShell } from "./parse.ts";
import { nameOf, resolvePath, STAR, UNKNOWN } from "./pattern.ts";
import type { Node, Redirect, Word } from "./syntax.ts";
import { innerOf, SCRIPT } from "./wrappers.ts";

/** Where a command starts, and what has been found out about the disk. */
export interface Start {
  readonly cwd: string;
  readonly home?: string | undefined;
  readonly temp?: string | undefined;
  /** Git's aliases and `clean.requireForce`, as `key=value`. */
  readonly gitConfig?: readonly string[];
  /** Folders that a `cd` would fail to enter. */
  readonly missing?: readonly string[];
}

type Values = readonly Value[];

/** What a subshell inherits, and cannot hand back. */
interface Shell {
  cwd: string;
  /** Where the shell still is after a `cd` that fails. */
  stuckIn?: string | undefined;
  pushed: readonly string[];
  readonly variables: Map<string, Values>;
}

/** How a command is reached, and in which shell. */
type Flow = Pick<Call, "input" | "chain" | "isSure" | "isBackground"> & { readonly shell: Shell };

/** Past either, the rest of the command counts as not parsed. */
const MAX_STEPS = 4000;
const MAX_LENGTH = 1_000_000;

const forked = ({ shell, ...flow }: Flow): Flow => ({
  ...flow,
  shell: { ...shell, variables: new Map(shell.variables) },
});

/** Every program that a command may start, in order, with its words and its folder. Nothing is run. */
export function traceCommand(command: string, start: Start): Call[] {
  const { cwd, home = UNKNOWN, temp = "/tmp", gitConfig = [], missing } = start;
  const calls: Call[] = [];
  let steps = 0;
  let hasDotglob = false;

  function step(): void {
    if (++steps > MAX_STEPS) throw new RangeError("Too many steps.");
  }

  const expand = (word: Word, flow: Flow): Values =>
    expandWord(word, {
      variable: (name) => (name === "PWD" ? [flow.shell.cwd] : flow.shell.variables.get(name)),
      output: (script) => walk(script, forked(flow)),
    });

  function runScript(text: string, flow: Flow): Values {
    try {
      if (text.length <= MAX_LENGTH) return walk(parseShell(text), { ...flow, input: undefined });
    } catch {
      // Only its words are known.
    }
    calls.push({ program: UNPARSED, args: text.split(/[\s;&|()<>'"`]+/), cwd });
    return [UNKNOWN];
  }

  function changeFolder({ program, args, cwd }: Call, shell: Shell): void {
    const [named = shell.variables.get("HOME")?.[0]] = readOptions(args).operands;
    const goesBack = program === "popd" || named === "-";
    const folder = resolvePath(cwd, goesBack ? (shell.pushed[0] ?? UNKNOWN) : textOf(named));
    const mayMakeIt = ({ args }: Call): boolean => args.some((word) => textOf(word).includes(nameOf(folder)));
    if (missing?.includes(folder) && !calls.slice(0, -1).some(mayMakeIt)) shell.stuckIn ??= cwd;
    shell.pushed = goesBack ? shell.pushed.slice(1) : [cwd, ...shell.pushed];
    shell.cwd = folder;
  }

  function run([name, ...words]: Values, flow: Flow): Values {
    if (name === undefined) return [];
    step();
    if (name === SCRIPT) {
      const [text, ...args] = words;
      const own = forked(flow);
      for (const [at, value] of args.entries()) own.shell.variables.set(String(at), [value]);
      if (args.length > 0) own.shell.variables.set("@", args.slice(1));
      return runScript(textOf(text), own);
    }
    const program = nameOf(textOf(name));
    // Unlike `*`, `**` takes in names that start with a dot.
    const args = words.map((word) =>
      hasDotglob && typeof word === "string" ? word.replaceAll(STAR, STAR + STAR) : word,
    );
    const call = { ...flow, program, args, cwd: flow.shell.cwd };
    calls.push(call);
    hasDotglob ||= program === "shopt" && args.includes("dotglob");
    if (program === "eval") return runScript(args.map(textOf).join(" "), flow);
    if (isAmong(program, "cd pushd popd")) changeFolder(call, flow.shell);
    if (isAmong(program, "exit return")) flow.shell.stuckIn = undefined;
    if (isAmong(program, "read mapfile readarray unset")) {
      const names = readOptions(args, "-d= -p= -n=").operands;
      const lines = splitAt((names.length === 1 && flow.input) || [UNKNOWN], /\n/);
      for (const name of names) flow.shell.variables.set(textOf(name), lines);
    }
    const inner = innerOf(call, gitConfig);
    if (inner.length === 0) return outputOf(call, temp);
    const own = isAmong(program, "builtin command") ? flow : forked(flow);
    return inner.flatMap((line) => run(line, own));
  }

  function walkCall({ words }: Node, flow: Flow): Values {
    const isDeclaration = isAmong(words[0]?.raw, "export local declare readonly");
    const values: Value[] = [];
    const assigned: [string, Values][] = [];
    for (const word of words) {
      const assignment = (isDeclaration || values.length === 0) && splitAssignment(word);
      if (assignment) assigned.push([assignment[0], expand(assignment[1], flow)]);
      else values.push(...expand(word, flow));
    }
    // Before a program, an assignment is for that program alone.
    const lasts = values.length === 0 || isDeclaration || assigned.length === 0 || values[0] === "read";
    const own = lasts ? flow : forked(flow);
    // After one that may not run, the earlier value is possible too.
    for (const [name, value] of assigned)
      own.shell.variables.set(name, [...((!flow.isSure && own.shell.variables.get(name)) || []), ...value]);
    return run(values, own);
  }

  /** Gives what the command would read, if a redirection says so. */
  function redirect({ operator, target }: Redirect, flow: Flow): Values | undefined {
    const [first] = target.parts;
    const isProcess = /^[<>]\(/.test(target.raw) && first?.kind === "variable";
    const args = expand(isProcess ? { raw: "", parts: first.inner } : target, flow);
    if (/^\d*<(?:<|$)/.test(operator)) return isProcess || operator.includes("<<") ? args : [UNKNOWN];
    const isDescriptor = operator.endsWith("&") && /^(?:\d+|-)$/.test(target.raw);
    const program = /^(?:\d*|&)>[|&]?$/.test(operator) ? ">" : ">>";
    if (!isProcess && !isDescriptor && !textOf(args[0]).startsWith("/dev/"))
      calls.push({ ...flow, program, args, cwd: flow.shell.cwd });
    return undefined;
  }

  function walk(node: Node, outer: Flow): Values {
    step();
    const { kind, nodes, words } = node;
    const input = node.redirects.reduce((read, each) => redirect(each, outer) ?? read, outer.input);
    const flow = { ...outer, input };
    const { shell } = flow;
    const perhaps = { ...flow, isSure: false, chain: undefined };
    const walkAll = (flowAt: (at: number) => Flow): Values =>
      nodes.flatMap((inner, at) => walk(inner, flowAt(at)));
    switch (kind) {
      case "call":
        return walkCall(node, flow);
      case "sequence":
        return nodes.flatMap((inner) => {
          const output = walk(inner, flow);
          shell.cwd = shell.stuckIn ?? shell.cwd;
          shell.stuckIn = undefined;
          return output;
        });
      case "and":
        return walkAll((at) => ({ ...flow, chain: flow.chain ?? node, isSure: flow.isSure && at === 0 }));
      case "pipe":
        return nodes.reduce((input, inner) => walk(inner, forked({ ...flow, input })), input) ?? [];
      case "subshell":
        return walkAll(() => forked(flow));
      case "background":
        return walkAll(() => forked({ ...flow, isBackground: true }));
      case "for":
        return words
          .slice(2)
          .flatMap((word) => expand(word, flow))
          .flatMap((value) => {
            shell.variables.set(words[0]?.raw ?? "", [value]);
            return walkAll(() => perhaps);
          });
      default:
        for (const word of words) expand(word, flow);
        return walkAll((at) => (kind === "or" && at === 0 ? flow : perhaps));
    }
  }

  const variables = new Map<string, Values>().set("HOME", [home]).set("TMPDIR", [temp]);
  runScript(command, { shell: { cwd, pushed: [], variables }, isSure: true });
  return calls;
}
