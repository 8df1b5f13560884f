import type { Workspace } from "@evenhand/gate-policy";
import type { Engine } from "../host/api.ts";

/** The part of the host's API that only the gate uses. */
interface GateEngine {
  readonly session: { id(): Promise<string>; cwd(): Promise<string> };
  readonly tool: { register(tool: object): Promise<{ dispose?(): Promise<void> }> };
  readonly process: { run: Workspace["run"] };
  readonly fs: {
    read: Workspace["read"];
    list: Workspace["list"];
    stat(path: string, options: { resolve: true }): ReturnType<Workspace["stat"]>;
    write(path: string, text: string): Promise<void>;
  };
}

/** The host's calls that only the gate makes, as plain closures. */
export interface GateCalls extends Workspace {
  readonly sessionId: GateEngine["session"]["id"];
  readonly registerTool: GateEngine["tool"]["register"];
  readonly write: GateEngine["fs"]["write"];
  configFolder(): Promise<string>;
  appendRow(data: unknown): Promise<unknown>;
}

function callsOf($: GateEngine & Engine): GateCalls {
  return {
    sessionId: () => $.session.id(),
    registerTool: (tool) => $.tool.register(tool),
    async folders() {
      const [project, home, temp] = await Promise.all([
        $.session.root(),
        $.env.get("HOME"),
        $.env.get("TMPDIR"),
      ]);
      return { project, home, temp };
    },
    async configFolder() {
      const moved = await $.env.get("CLAUDE_CONFIG_DIR");
      return moved || `${(await $.env.get("HOME")) ?? (await $.env.get("USERPROFILE"))}/.claude`;
    },
    cwd: () => $.session.cwd(),
    run: (argv, options) => $.process.run(argv, options),
    stat: (path) => $.fs.stat(path, { resolve: true }),
    list: (path) => $.fs.list(path),
    read: (path) => $.fs.read(path),
    write: (path, text) => $.fs.write(path, text),
    // The host refuses a row whose name is not a literal here.
    appendRow: (data) =>
      $.session.append({ message: { type: "system", name: "cockpit.gate", content: [], data } }),
  };
}

export function gateCallsOf($: Engine): GateCalls {
  return callsOf($ as GateEngine & Engine);
}
