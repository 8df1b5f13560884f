import { join } from "node:path";
import { readJsonLine } from "@evenhand/ledger";
import { CLAUDE_CODE } from "../claude-code.ts";
import { followPlan } from "./claude-code-plan.ts";
import { skimClaudeCode } from "./claude-code-skim.ts";
import { followRequests, runningTotalOf } from "./claude-code-usage.ts";
import type { Entry, Found, Row, TranscriptFormat } from "./entry.ts";
import {
  asRow,
  asRows,
  asText,
  asTime,
  type Call,
  createWaiting,
  isRow,
  routerLinesIn,
  textOf,
} from "./rows.ts";

const PERSONS_ORIGINS: readonly unknown[] = [undefined, "human", "composer", "bridge", "sdk"];

const agentOf = (row: Row): string | undefined =>
  row.isSidechain === true ? (asText(row.agentId) ?? "subagent") : undefined;

/** Older versions show a subagent's rows inside their own. Some keep no other record of them. */
function unwrapped(row: Row): Row {
  const { type, message, agentId } = asRow(row.data);
  if (type !== "agent_progress") return {};
  const { timestamp, parentToolUseID } = row;
  return { timestamp, ...asRow(message), isSidechain: true, agentId: agentId ?? parentToolUseID };
}

function outputOf({ content, packed }: Row): string {
  const read = packed instanceof Buffer ? readJsonLine(`{"content":${packed}}`, 1) : undefined;
  return textOf(read && "value" in read ? asRow(read.value).content : content);
}

/** A result is measured as it is stored, so that skimming need not unpack it. */
const sizeOf = ({ content, packed }: Row): number =>
  (packed instanceof Buffer ? packed.length : Buffer.byteLength(JSON.stringify(textOf(content)))) -
  '""'.length;

/** Cockpit keeps its history in rows of the transcript. */
function tellsOfLowEffort({ pluginRow }: Row): boolean {
  return asRows(asRow(asRow(pluginRow).data).entries)
    .map(({ event }) => asRow(event))
    .some(({ type, answer, isHigh }) =>
      type === "effort-observed" ? isHigh === false : answer === "effort" || answer === "always",
    );
}

function open(): (row: Row) => Entry[] {
  const calls = createWaiting<Call>();
  const requests = followRequests();
  let plan = followPlan();
  let project: { readonly conversation: unknown; readonly root: string } | undefined;

  function fromAssistant(row: Row): Found[] {
    for (const { type, id, name, input } of asRows(asRow(row.message).content))
      if (type === "tool_use") calls.put(id, { tool: asText(name) ?? "", input: asRow(input) });
    return requests.of(row, agentOf(row));
  }

  function fromResult(row: Row, block: Row): Found | undefined {
    const call = calls.take(block.tool_use_id);
    if (!call) return undefined;
    const isError = block.is_error === true;
    if (!isError && !agentOf(row)) plan.onResult(call, asRow(row.toolUseResult));
    // Behind a relay the ids of calls may repeat too.
    const id = `${asText(block.tool_use_id)} ${asText(row.timestamp)}`;
    const does = CLAUDE_CODE.tools[call.tool]?.does;
    const output = isError || does === "shell" ? outputOf(block) : "";
    const size = row.isSidechain || does === "delegate" ? 0 : sizeOf(block);
    return { type: "tool-result", tool: call.tool, input: call.input, output, size, isError, id };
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
        return fromAssistant(row);
      case "user": {
        const { content } = asRow(row.message);
        const results = asRows(content).filter(({ type }) => type === "tool_result");
        if (results.length === 0) return fromPrompt(row, textOf(content), row);
        return results.map((block) => fromResult(row, block)).filter((found) => found !== undefined);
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

  return (stored) => {
    const row = stored.type === "progress" ? unwrapped(stored) : stored;
    // `cwd` follows the shell, so only a conversation's first one is the project.
    if (typeof stored.cwd === "string" && (!project || project.conversation !== stored.sessionId))
      project = { conversation: stored.sessionId, root: stored.cwd };
    const found = foundIn(row);
    if (found.length === 0) return [];
    const occasion = {
      at: asTime(row.timestamp),
      agent: agentOf(row),
      parent: stored.isSidechain === true ? asText(stored.sessionId ?? project?.conversation) : undefined,
      projectRoot: project?.root ?? "",
    };
    return found.map((each) => Object.assign(each, occasion));
  };
}

export const CLAUDE_CODE_TRANSCRIPTS: TranscriptFormat = {
  host: CLAUDE_CODE,
  folders: (env, home) => [join(env.CLAUDE_CONFIG_DIR || join(home, ".claude"), "projects")],
  recognises: (row) =>
    ((row.type === "user" || row.type === "assistant") && isRow(row.message)) ||
    (row.type === "system" && row.subtype === "compact_boundary") ||
    (row.type === "progress" && asRow(row.data).type === "agent_progress"),
  open,
  skim: skimClaudeCode,
  resume: (conversation) => ["claude", "--resume", conversation],
};
