import { join } from "node:path";
import { CLAUDE_CODE } from "../claude-code.ts";
import { followPlan, followRequests } from "./claude-code-progress.ts";
import {
  type Answer,
  agentOf,
  answerOf,
  type Byline,
  type Result,
  resultsIn,
  runningTotalOf,
  sizeOf,
  tellsOfLowEffort,
  unwrapped,
} from "./claude-code-rows.ts";
import { skimClaudeCode } from "./claude-code-skim.ts";
import type { Entry, Found, Row, RowReader, TranscriptFormat } from "./entry.ts";
import { asRow, asText, asTime, type Call, createWaiting, isRow, routerLinesIn, textOf } from "./rows.ts";

const PERSONS_ORIGINS: readonly unknown[] = [undefined, "human", "composer", "bridge", "sdk"];
const NOTHING: Entry = { found: [], at: undefined, agent: undefined, parent: undefined, projectRoot: "" };

function open(): RowReader {
  const calls = createWaiting<Call>();
  const requests = followRequests();
  let plan = followPlan();
  let conversation: string | undefined;
  let projectRoot: string | undefined;

  function fromAnswer(answer: Answer): Found[] {
    for (const call of answer.calls) calls.put(call.id, call);
    return requests.of(answer);
  }

  function fromResults(results: readonly Result[], details?: unknown): Found[] {
    const found: Found[] = [];
    for (const result of results) {
      const { callId, isError, agent, timestamp } = result;
      const call = calls.take(callId);
      if (!call) continue;
      const { tool, input } = call;
      if (!isError && !agent) plan.onResult(call, details);
      const does = CLAUDE_CODE.tools[tool]?.does;
      const output = isError || does === "shell" ? result.output() : "";
      const size = !agent && (does === "shell" || does === "read") ? sizeOf(result) : 0;
      // Behind a relay the ids of calls may repeat too.
      const id = `${asText(callId)} ${asText(timestamp)}`;
      found.push({ type: "tool-result", tool, input, output, size, isError, id });
    }
    return found;
  }

  function fromPrompt(row: Row, text: string, marks: Row): Found[] {
    const id = asText(row.uuid);
    const isMachine = marks.isMeta || agentOf(row) || !PERSONS_ORIGINS.includes(asRow(marks.origin).kind);
    const lines = isMachine || text.startsWith("Cockpit router:") ? routerLinesIn(text, id) : [];
    if (isMachine || marks.isCompactSummary || lines.length > 0)
      return [{ type: "prompt", sender: "machine", text, id }, ...lines];
    requests.endTurn();
    if (text.startsWith("<command-name>/clear<")) {
      plan = followPlan();
      return [{ type: "clear", id }];
    }
    const [conversation, isPlanMode] = [asText(row.sessionId), row.permissionMode === "plan"];
    return [
      { type: "prompt", sender: "person", text, conversation, isPlanOpen: plan.isOpen(), isPlanMode, id },
    ];
  }

  function fromAttachment(row: Row, attached: Row): Found[] {
    if (attached.type === "hook_additional_context")
      return routerLinesIn([attached.content].flat().map(textOf).join("\n"), asText(row.uuid));
    // What the person typed while the agent was working.
    const isTyped = attached.type === "queued_command" && (attached.commandMode ?? "prompt") === "prompt";
    return isTyped ? fromPrompt(row, textOf(attached.prompt), attached) : [];
  }

  function foundIn(row: Row): Found[] {
    switch (row.type) {
      case "assistant":
        return fromAnswer(answerOf(row));
      case "user": {
        const { content } = asRow(row.message);
        const results = resultsIn(content, agentOf(row), row.timestamp);
        return results.length > 0
          ? fromResults(results, row.toolUseResult)
          : fromPrompt(row, textOf(content), row);
      }
      case "attachment":
        return fromAttachment(row, asRow(row.attachment));
      case "system":
        if (tellsOfLowEffort(row)) return [{ type: "low-effort", id: asText(row.uuid) }];
        return row.subtype === "compact_boundary" ? [{ type: "compact", id: asText(row.uuid) }] : [];
      case "cost-state":
        return [runningTotalOf(row)];
      default:
        return [];
    }
  }

  const entryOf = (found: Found[], { agent, timestamp }: Byline): Entry =>
    found.length === 0
      ? NOTHING
      : {
          found,
          at: asTime(timestamp),
          agent,
          parent: agent && conversation,
          projectRoot: projectRoot ?? "",
        };

  function read(stored: Row): Entry {
    // `cwd` follows the shell, so only a conversation's first one is the project.
    const id = asText(stored.sessionId) ?? conversation;
    if (id !== conversation) [conversation, projectRoot] = [id, undefined];
    projectRoot ??= asText(stored.cwd);
    const row = stored.type === "progress" ? unwrapped(stored) : stored;
    return entryOf(foundIn(row), { agent: agentOf(row), timestamp: row.timestamp });
  }

  function skim(line: Buffer): Entry | undefined {
    const skimmed = skimClaudeCode(line);
    if (!Array.isArray(skimmed)) return skimmed && entryOf(fromAnswer(skimmed), skimmed);
    return skimmed[0] ? entryOf(fromResults(skimmed), skimmed[0]) : NOTHING;
  }

  return { read, skim };
}

export const CLAUDE_CODE_TRANSCRIPTS: TranscriptFormat = {
  host: CLAUDE_CODE,
  folders: (env, home) => [join(env.CLAUDE_CONFIG_DIR || join(home, ".claude"), "projects")],
  recognises: (row) =>
    ((row.type === "user" || row.type === "assistant") && isRow(row.message)) ||
    (row.type === "system" && row.subtype === "compact_boundary") ||
    (row.type === "progress" && asRow(row.data).type === "agent_progress"),
  strayNames: /^agent-/,
  open,
  resume: (conversation) => ["claude", "--resume", conversation],
};
