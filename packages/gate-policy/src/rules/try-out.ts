import type { HostTool } from "../hosts/profile.ts";
import { resolvePath } from "../shell/pattern.ts";
import { printable } from "./finding.ts";
import { inspect, type Rules } from "./inspect.ts";
import { judgeRule, needsJudge } from "./judge-rule.ts";
import type { PendingCall } from "./rule.ts";
import type { Turn } from "./turn.ts";

export interface TryOutOptions {
  readonly rules: Rules;
  readonly hasJudge: boolean;
  /** The host's, so that a rule on its shell or its edit tool shows too. */
  readonly tools?: Readonly<Record<string, HostTool>>;
}

/** What would happen to `text`. A lone word may be a command, a path or a tool: the first that is held is shown. */
export async function tryOut(
  text: string,
  { rules, hasJudge, tools = {} }: TryOutOptions,
  turn: Turn | undefined,
): Promise<string> {
  const bare = text.trim().replace(/^(["'`])((?:(?!\1).)*)\1$/s, "$2");
  if (!bare) return "Name a command, a path or a tool to test, such as: test git reset --hard";
  const toolThat = (job: string): string =>
    Object.keys(tools).find((name) => tools[name]?.does === job) ?? job;
  const readings: [heading: string, call: Omit<PendingCall, "id" | "input">][] = [
    ["As a command", { tool: toolThat("shell"), command: bare }],
  ];
  const asPath: (typeof readings)[number] = [
    "As a change to that path",
    { tool: toolThat("edit"), writes: [bare] },
  ];
  const exists = await turn?.disk.stat(resolvePath(turn.project, bare)).catch(() => undefined);
  if (exists || /^[^\s;&|<>]*[./][^\s;&|<>]*$/.test(bare)) readings.unshift(asPath);
  else if (/^[\w-]+$/.test(bare)) readings.push(asPath, ["As a tool", { tool: bare, isFree: true }]);
  else if (/^[\w.-]+\/[^;&|<>]*$/.test(bare)) readings.push(asPath);

  for (const [heading, fields] of readings) {
    const call = { id: "test", input: {}, ...fields };
    const { findings, matches } = await inspect(call, rules, turn);
    const reasons = findings.map(({ text }): string | undefined => text);
    const waiting: string[] = [];
    for (const match of matches) {
      const { rule, subject, describe } = match;
      if (hasJudge && needsJudge(rule) && describe)
        waiting.push(
          `The rule "${printable(rule.name)}" covers ${subject}. Unless the judge clears it, you are asked.`,
        );
      // With no judge given, nothing is sent.
      else reasons.push((await judgeRule(match, call, {}))?.text);
    }
    if (reasons.length + waiting.length > 0)
      return [
        `${heading}, ${reasons.length > 0 ? "you" : "the judge"} would be asked.`,
        ...reasons,
        ...waiting,
      ].join("\n");
  }
  return `${readings[0]?.[0]}, it would pass.`;
}
