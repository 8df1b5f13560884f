import type { Scope } from "../model/words.ts";

/** What one of a host's tools does. The gate never holds `read` or `plan`; scope `core` guards `edit` and `shell`. */
export interface HostTool {
  readonly does: "read" | "edit" | "shell" | "plan" | "delegate" | "other";
  /** The input field that holds the shell command. */
  readonly command?: string;
  /** The input field that holds the folder in which the command runs. */
  readonly cwd?: string;
  /** A shell's other input fields that cannot change what its command does. Default: `description` and `timeout`. */
  readonly harmlessInputs?: readonly string[];
  /** A regular expression, in any case, for text that the host replaces in a command. Such a command is never read-only. */
  readonly rewrites?: string;
  /** The input fields that hold paths. */
  readonly paths?: readonly string[];
}

/** Places outside the project where the agent keeps its plans. A call that touches nothing else is free. */
interface NoteRules {
  /** A regular expression for a note's path. A path with `..` is never a note. */
  readonly path: string;
  /** Tools that write to their `paths` and nowhere else. */
  readonly writeTools: readonly string[];
  /** A tool that can name targets in more places than its `paths`. */
  readonly patchTool?: {
    readonly name: string;
    /** An input field with a list of edits, and the fields of each that hold paths. */
    readonly edits: { readonly field: string; readonly paths: readonly string[] };
    /** The input fields that hold a patch's text. */
    readonly textFields: readonly string[];
    /** A regular expression, tried on each line, whose first group is a target. */
    readonly target: string;
    /** A regular expression, tried on each line in any case, whose first group is where a file moves to. */
    readonly move: string;
    /** A regular expression, tried on each line, for the deletion of the target on or above that line. */
    readonly deletion?: string;
  };
}

/** A tool that calls another when it is given a special path. The call is then as free as that other tool. */
interface DeviceRules {
  readonly tool: string;
  readonly pathField: string;
  /** A regular expression, in any case, whose first group names the other tool. */
  readonly path: string;
  /** The input field that holds the other tool's input, as JSON. */
  readonly inputField: string;
  /** Devices that are never held. */
  readonly alwaysFree: readonly string[];
}

/** What the gate alone needs to know of a host. Every field is optional, and the defaults name no host. */
export interface HostGateSettings {
  /** The command that runs `runCommand`, as the person types it. Without one, messages mention none. */
  readonly command?: string;
  /** The judge tool's name as the model sees it. */
  readonly judgeTool?: string;
  /** The config's name, for messages. */
  readonly configName?: string;
  /** What scope `core` guards. Default: the tools that `edit` or run a `shell`. With none, `core` is `wide`. */
  readonly coreTools?: readonly string[];
  /** The guarded tools that the policy and checkpoint receipts name. Default `coreTools`. */
  readonly namedTools?: readonly string[];
  /** Examples, for messages, of what scope `wide` adds. */
  readonly wideExamples?: readonly string[];
  /** What `status` says that each scope leaves free. */
  readonly notGuarded?: Readonly<Record<Scope, string>>;
  /** Tools that change nothing, although they neither `read` nor `plan`. */
  readonly freeTools?: readonly string[];
  /** For each tool, a regular expression for its read-only actions, and the input fields that can hold an action. */
  readonly freeActions?: {
    readonly fields: readonly string[];
    readonly tools: Readonly<Record<string, string>>;
  };
  /** Tools that are free unless their input has this field. */
  readonly freeWithout?: Readonly<Record<string, string>>;
  /** A regular expression for what may stand around a path, and is no part of it. */
  readonly aroundPaths?: string;
  /** The host runs a message's calls one by one. A call after a judgment is then held until the model has read it. */
  readonly runsCallsInTurn?: boolean;
  readonly notes?: NoteRules;
  readonly devices?: DeviceRules;
  /** One sentence each: how the person supplies a key, and what to do when it is refused. */
  readonly remedies?: { readonly missingKey: string; readonly refusedKey: string };
  /** By provider, one sentence on where its key is set, if that is not where TypeSafe's is. */
  readonly keyRemedies?: Readonly<Record<string, string>>;
  /** What to say of the failures that the host itself raises, by code. */
  readonly failures?: Readonly<Record<string, string>>;
}

/** A host as plain data, which survives JSON. One object can be the router's profile too. */
export interface GateHostProfile {
  readonly name: string;
  /** By the name that a call carries. A tool that is not listed is taken for `other`. */
  readonly tools: Readonly<Record<string, HostTool>>;
  readonly gate: HostGateSettings;
}
