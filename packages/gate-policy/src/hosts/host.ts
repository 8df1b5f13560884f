import type { Scope } from "../model/words.ts";
import type { GateHostProfile, HostGateSettings, HostTool } from "./profile.ts";

/** Receipts were first stored by OMP's plugin. They keep its name in every host, so that one reader opens them all. */
export const RECEIPT_PREFIX = "omp-jev-gate-";

type Defaulted = "judgeTool" | "remedies" | "coreTools" | "namedTools" | "freeTools";

/** A profile with its defaults filled in. `freeTools` is complete: reads, plans and the judge are in it. */
export type Host = Pick<GateHostProfile, "tools"> &
  Omit<HostGateSettings, Defaulted> &
  Required<Pick<HostGateSettings, Defaulted>>;

/** For a host that the gate knows nothing of: every tool but `read`, `search` and the judge is guarded. */
const UNKNOWN_HOST: GateHostProfile = {
  name: "agent",
  tools: { read: { does: "read" }, search: { does: "read" } },
  gate: {},
};

export function resolveHost({ tools, gate }: GateHostProfile = UNKNOWN_HOST): Host {
  const toolsThat = (...jobs: HostTool["does"][]): string[] =>
    Object.entries(tools).flatMap(([name, { does }]) => (jobs.includes(does) ? [name] : []));
  const {
    judgeTool = "jev-judge",
    remedies = { missingKey: "Supply one.", refusedKey: "Check the key." },
    coreTools = toolsThat("edit", "shell"),
    namedTools = coreTools,
  } = gate;
  const freeTools = [judgeTool, ...toolsThat("read", "plan"), ...(gate.freeTools ?? [])];
  return { ...gate, tools, judgeTool, remedies, coreTools, namedTools, freeTools };
}

/** Where a profile names no tool for `core`, guarding nothing would look like a working gate. */
export const scopeIn = ({ coreTools }: Host, scope: Scope): Scope =>
  scope === "core" && coreTools.length === 0 ? "wide" : scope;
