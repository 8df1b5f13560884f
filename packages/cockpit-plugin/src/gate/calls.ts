import type { Engine } from "../host/api.ts";

/** The part of the host's API that only the gate uses. */
interface GateEngine {
  readonly session: { id(): Promise<string> };
  readonly tool: { register(tool: object): Promise<{ dispose?(): Promise<void> }> };
}

/** The host's calls that only the gate makes, as plain closures. */
export interface GateCalls {
  readonly sessionId: GateEngine["session"]["id"];
  readonly registerTool: GateEngine["tool"]["register"];
  appendRow(data: unknown): Promise<unknown>;
}

export function gateCallsOf($: Engine): GateCalls {
  return {
    sessionId: () => ($ as Engine & GateEngine).session.id(),
    registerTool: (tool) => ($ as Engine & GateEngine).tool.register(tool),
    // The host refuses a row whose name is not a literal here.
    appendRow: (data) =>
      $.session.append({ message: { type: "system", name: "cockpit.gate", content: [], data } }),
  };
}
