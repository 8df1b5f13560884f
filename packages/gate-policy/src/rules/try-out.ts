import type { HostTool } from "../hosts/profile.ts";
import { printable } from "./finding.ts";
import type { Inspection } from "./inspect.ts";
import { judgeRule, needsJudge } from "./judge-rule.ts";
import type { PendingCall } from "./rule.ts";

export interface TryOutOptions {
  readonly hasJudge: boolean;
  /** The host's, so that a rule on its shell or its edit tool shows too. */
  readonly tools?: Readonly<Record<string, HostTool>>;
}

const PASSES = "it would pass.";

async function describe(
  { findings, matches }: Inspection,
  call: PendingCall,
  hasJudge: boolean,
): Promise<string> {
  const judged = matches.filter(
    ({ rule, describe }) => hasJudge && needsJudge(rule) && describe() !== undefined,
  );
  const others = matches.filter((match) => !judged.includes(match));
  // With no judge given, nothing is sent.
  const settled = await Promise.all(others.map((match) => judgeRule(match, call, {})));
  const reasons = [...findings, ...settled].map((each) => each?.text);
  const waiting = judged.map(
    ({ rule, subject }) =>
      `The rule "${printable(rule.name)}" covers ${subject}. Unless the judge clears it, you are asked.`,
  );
  if (reasons.length + waiting.length === 0) return PASSES;
  return [
    reasons.length > 0 ? "you would be asked." : "the judge would be asked.",
    ...reasons,
    ...waiting,
  ].join("\n");
}

/** What would happen to `text`. A lone word may be a command, a path or a tool: the first that is held is shown. */
export async function tryOut(
  text: string,
  { hasJudge, tools = {} }: TryOutOptions,
  exists: (path: string) => Promise<unknown>,
  look: (call: PendingCall) => Promise<Inspection>,
): Promise<string> {
  const bare = text.trim().replace(/^(["'`])((?:(?!\1).)*)\1$/s, "$2");
  if (!bare) return "Name a command, a path or a tool to test, such as: test git reset --hard";
  const toolThat = (job: string): string =>
    Object.keys(tools).find((name) => tools[name]?.does === job) ?? job;
  const command = ["As a command", { tool: toolThat("shell"), command: bare }] as const;
  const path = ["As a change to that path", { tool: toolThat("edit"), writes: [bare] }] as const;
  const tool = ["As a tool", { tool: bare, isFree: true }] as const;
  const isPath = (await exists(bare)) || /^[^\s;&|<>]*[./][^\s;&|<>]*$/.test(bare);
  const readings = isPath
    ? [path, command]
    : /^[\w-]+$/.test(bare)
      ? [command, path, tool]
      : /^[\w.-]+\/[^;&|<>]*$/.test(bare)
        ? [command, path]
        : [command];
  const replies: string[] = [];
  for (const [heading, fields] of readings) {
    const call = { id: "test", input: {}, ...fields };
    replies.push(`${heading}, ${await describe(await look(call), call, hasJudge)}`);
  }
  return replies.find((reply) => !reply.endsWith(PASSES)) ?? (replies[0] as string);
}
