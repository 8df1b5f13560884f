import type { GateConfig } from "../config/config.ts";
import type { GateHostProfile } from "../hosts/profile.ts";
import { resolveHost } from "../hosts/resolve-host.ts";

/**
 * For a host that lets a call through when its hook throws or runs out of time: the reason to refuse that call, or else
 * a prompt. It looks at nothing but the settings and the tool's name, since all else may be what failed.
 */
export function refusalOnFailure(
  profile: GateHostProfile,
  { mode, fallback }: Partial<GateConfig>,
  tool?: string,
): string | undefined {
  const { judgeTool, freeTools, command } = resolveHost(profile);
  const reason = "Jev Gate failed, or ran out of time";
  if (tool === judgeTool) return `${reason}, so there is no judgment.`;
  // The fallback is for the judge. A call that nobody has looked at may lose work under either.
  const isRefused = tool
    ? (mode === "protect" || mode === "enforce") && !freeTools.includes(tool)
    : mode === "enforce" && fallback === "block";
  if (!isRefused) return undefined;
  return `${reason}, so this ${tool ? "call" : "prompt"} is refused. Try again${command ? `, or the user can run ${command} off` : ""}.`;
}
