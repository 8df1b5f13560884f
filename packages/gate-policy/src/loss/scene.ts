import type { Start } from "../shell/trace.ts";
import type { Authorship, Note } from "./authorship.ts";
import type { Disk } from "./disk.ts";
import type { Workspace } from "./workspace.ts";

/** What the guards need of their owner, who keeps all state. */
export interface GuardPorts {
  /** Without one no loss is seen, and a rule's paths match only as they are spelled. */
  readonly workspace?: Workspace | undefined;
  now(): number;
  authorship(): Authorship;
  /** Passes the note through `remember`, at once. */
  note(note: Note): void;
}

/** Where a call runs. Its paths are real ones. */
export interface Scene extends GuardPorts, Start {
  readonly workspace: Workspace;
  readonly disk: Disk;
  readonly project: string;
}
