import { type Activity, activityOf, type ToolResult } from "../src/activity/activity.ts";
import { type Evidence, NO_EVIDENCE, weigh } from "../src/activity/evidence.ts";
import { CLAUDE_CODE } from "../src/hosts/claude-code.ts";

export const read = (result: ToolResult): Activity =>
  activityOf(result, { host: CLAUDE_CODE, projectRoot: "/shop" });
export const shell = (command: string, output = "", isError = false): ToolResult => ({
  tool: "Bash",
  input: { command },
  output,
  isError,
});
export const edit = (path = "cart.js", from = "a", to = "b"): ToolResult => ({
  tool: "Edit",
  input: { file_path: `/shop/${path}`, old_string: from, new_string: to },
});

/** Each signal as `<kind> at <number of the call>`. */
export function follow(...results: ToolResult[]): { signals: string[]; evidence: Evidence } {
  let evidence = NO_EVIDENCE;
  const signals = results.flatMap((result, at) => {
    const weighed = weigh(evidence, read(result));
    evidence = weighed.evidence;
    return weighed.signal ? [`${weighed.signal.kind} at ${at + 1}`] : [];
  });
  return { signals, evidence };
}

/** An activity as a history gives it back. */
export const stored = (result: ToolResult): Activity =>
  JSON.parse(JSON.stringify({ ...read(result), text: undefined }));
