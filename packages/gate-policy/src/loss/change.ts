import type { Call } from "../shell/call.ts";
import type { Target } from "./target.ts";

/** Where a file's uncommitted work lies. A file outside any repository is `untracked`. */
export type Layer = "staged" | "unstaged" | "untracked";

export const TRACKED: readonly Layer[] = ["staged", "unstaged"];
export const EVERY_LAYER: readonly Layer[] = [...TRACKED, "untracked"];

/** One thing that a command would do to files. */
export interface Change {
  /**
   * `delete` and `overwrite` are the shell's, and `discard` is git's. `write` keeps what was there, or may. `unpack`
   * fills a folder with files of any date. `drop` deletes stashes.
   */
  readonly does:
    | "delete"
    | "overwrite"
    | "write"
    | "move"
    | "copy"
    | "unpack"
    | "make-folder"
    | "discard"
    | "stage"
    | "unstage"
    | "commit"
    | "stash"
    | "unstash"
    | "drop";
  readonly target: Target;
  readonly call: Call;
  /** Default: every layer. */
  readonly layers?: readonly Layer[];
  /** For a move or a copy: the new path, and the path if that one is a folder. */
  readonly to?: readonly string[] | undefined;
  /** For what a copy overwrites: the folder or the wildcard that is copied. */
  readonly from?: Target;
  /** The commit that git takes files from. A lone word of `git checkout` may name one or not. */
  readonly commit?: string;
  /** What it writes is not in the command's text. */
  readonly isUnseen?: boolean;
  /** What a `git clean` leaves. */
  readonly spares?: { readonly folders: boolean; readonly names: readonly RegExp[] };
  /** Git keeps to one repository, unless it is sent into the `nested` ones or a wildcard names `any`. */
  readonly repositories?: "nested" | "any" | undefined;
  /** For `drop` and `unstash`: the stash, or none for all. */
  readonly stash?: string | undefined;
}
