import type { Workspace } from "@evenhand/gate-policy";
import type { Engine } from "../host/api.ts";
import { enter, type Place } from "../host/place.ts";
import type { Options } from "./options.ts";

/** The part of the host's API that only the gate uses. */
type GateEngine = {
  readonly session: { id(): Promise<string>; cwd(): Promise<string> };
  readonly tool: { register(tool: object): Promise<{ dispose?(): Promise<void> }> };
  readonly process: Pick<Workspace, "run">;
  readonly fs: Pick<Workspace, "read" | "list"> & {
    stat(path: string, options: { resolve: true }): ReturnType<Workspace["stat"]>;
    write(path: string, text: string): Promise<void>;
  };
} & Engine;

/** What the gate keeps of its host. */
export interface Job {
  readonly place: Place;
  /** From the person's own settings: the host ignores a project's plugin options. */
  readonly options: Options;
  /** One object, whose closures are made anew from each hook's `$`. */
  calls?: ReturnType<typeof callsOf>;
  /** The judge tool, while the model is offered it. The oldest host cannot take a tool back. */
  tool?: Promise<{ dispose?(): Promise<void> } | undefined> | undefined;
  digestKey?: string | undefined;
}

export type Entered<Kept extends Job = Job> = Kept & Required<Pick<Job, "calls">>;

function callsOf($: GateEngine) {
  const workspace: Workspace = {
    folders: async () => ({
      project: await $.session.root(),
      home: await $.env.get("HOME"),
      temp: await $.env.get("TMPDIR"),
    }),
    cwd: () => $.session.cwd(),
    run: (argv, options) => $.process.run(argv, options),
    stat: (path) => $.fs.stat(path, { resolve: true }),
    list: (path) => $.fs.list(path),
    read: (path) => $.fs.read(path),
  };
  return {
    ...workspace,
    write: (path: string, text: string) => $.fs.write(path, text),
    sessionId: () => $.session.id(),
    registerTool: (tool: object) => $.tool.register(tool),
    configFolder: async () =>
      (await $.env.get("CLAUDE_CONFIG_DIR")) ||
      `${(await $.env.get("HOME")) ?? (await $.env.get("USERPROFILE"))}/.claude`,
    // The host refuses a row whose name is not a literal here.
    appendRow: (data: unknown) =>
      $.session.append({ message: { type: "system", name: "cockpit.gate", content: [], data } }),
  };
}

export function enterJob<Kept extends Job>($: Engine, job: Kept): Entered<Kept> {
  enter($, job.place);
  return Object.assign(job, { calls: Object.assign(job.calls ?? {}, callsOf($ as GateEngine)) });
}
