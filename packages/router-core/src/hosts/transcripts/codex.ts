import { join } from "node:path";
import { CODEX } from "../codex.ts";
import { followCalls, resultsOfItem } from "./codex-tools.ts";
import type { Entry, Found, Row, RowReader, TranscriptFormat } from "./entry.ts";
import { asCount, asRow, asText, asTime, isRow, routerLinesIn, textOf } from "./rows.ts";

const ROW_TYPES: readonly unknown[] = ["session_meta", "turn_context", "response_item", "event_msg"];

const KIND = /^\{"timestamp":"([^"]*)",(?:"ordinal":\d+,)?"type":"(\w+)","payload":\{(?:"type":"(\w+)")?/;
const PAYLOADS_READ = /^(?:message|token_count|patch_apply_end|item_completed)$|_call(?:_output)?$/;

/** Reasoning, the second copy of each message and a compaction's history matter only by their kind. */
function unreadRowOf(line: Buffer): Row | undefined {
  const [, timestamp, type, kind] = KIND.exec(line.toString("latin1", 0, 160)) ?? [];
  const isItem = (type === "response_item" || type === "event_msg") && kind !== undefined;
  const isUnread = isItem ? !PAYLOADS_READ.test(kind) : type === "compacted" || type === "world_state";
  return isUnread ? { timestamp, type, payload: { type: kind } } : undefined;
}

function open(): RowReader {
  const resultsOf = followCalls();
  let meta: Row | undefined;
  let turn: Row = {};
  // A fork that copies rows gives them new times, but it copies the original's header too. So a row with no id of
  // its own is known by the last header and its place after that.
  let lineage = "";
  let prompts = 0;
  let compactions = 0;
  let isWrittenLate = false;

  function fromPrompt(payload: Row): Found {
    const text = textOf(payload.content);
    const kinds = asRow(payload.internal_chat_message_metadata_passthrough).content_item_kinds;
    const isInjected =
      /^\s*<hook_prompt[\s>]/.test(text) ||
      (Array.isArray(kinds) && !kinds.some((kind) => /^(?:user\.|unknown)/.test(textOf(kind))));
    prompts += 1;
    const id =
      asText(payload.id) ??
      (lineage ? `${lineage} ${prompts} ${text.length} ${text.slice(0, 40)}` : undefined);
    const sender = isInjected || agent() ? "machine" : "person";
    return { type: "prompt", sender, text, conversation: asText(meta?.id), id };
  }

  /** Codex counts a request late, and some versions never do, so the model is told at once. */
  function fromContext(payload: Row): Found[] {
    const isNews = payload.model !== turn.model || payload.effort !== turn.effort;
    turn = payload;
    const [model, effort] = [asText(turn.model), asText(turn.effort)];
    return isNews
      ? [{ type: "request", usage: { input: 0, cached: 0, output: 0 }, model, effort, id: undefined }]
      : [];
  }

  /** The same count is written again whenever the rate limits change; its running total tells. */
  function fromTokenCount({ last_token_usage, total_token_usage }: Row): Found[] {
    const last = asRow(last_token_usage);
    const usage = {
      input: asCount(last.input_tokens),
      cached: asCount(last.cached_input_tokens),
      // Some providers count their reasoning only in the total.
      output: Math.max(asCount(last.output_tokens), asCount(last.total_tokens) - asCount(last.input_tokens)),
    };
    const id = `${lineage} ${asCount(asRow(total_token_usage).total_tokens)} ${usage.input}`;
    return usage.input === 0
      ? []
      : [
          {
            type: "request",
            usage,
            model: asText(turn.model),
            effort: asText(turn.effort),
            isWrittenLate,
            id,
          },
        ];
  }

  const agent = (): string | undefined =>
    asRow(meta?.source).subagent ? (asText(meta?.id) ?? "subagent") : undefined;

  function foundIn(type: unknown, payload: Row): Found[] {
    // Resuming writes the same header again.
    if (type === "session_meta" && payload.id !== lineage) {
      meta ??= payload;
      [lineage, prompts, compactions] = [asText(payload.id) ?? "", 0, 0];
    }
    if (type === "turn_context") return fromContext(payload);
    if (type === "compacted") return [{ type: "compact", id: `${lineage} compaction ${++compactions}` }];
    if (type === "response_item") isWrittenLate = textOf(payload.type).endsWith("_call_output");
    // What a hook adds comes as the developer's.
    if (type === "response_item" && payload.role === "developer")
      return routerLinesIn(textOf(payload.content), asText(payload.id));
    if (type === "response_item") return payload.role === "user" ? [fromPrompt(payload)] : resultsOf(payload);
    if (type !== "event_msg") return [];
    if (payload.type === "token_count") return fromTokenCount(asRow(payload.info));
    if (payload.type === "patch_apply_end")
      return resultsOfItem({
        ...payload,
        type: "FileChange",
        id: payload.call_id,
        status: payload.success && "completed",
      });
    return payload.type === "item_completed" ? resultsOfItem(asRow(payload.item)) : [];
  }

  const read = (row: Row): Entry => ({
    found: foundIn(row.type, asRow(row.payload)),
    at: asTime(row.timestamp),
    agent: agent(),
    parent: asText(asRow(asRow(asRow(meta?.source).subagent).thread_spawn).parent_thread_id),
    projectRoot: asText(turn.cwd ?? meta?.cwd) ?? "",
  });

  function skim(line: Buffer): Entry | undefined {
    const row = unreadRowOf(line);
    return row && read(row);
  }

  return { read, skim };
}

export const CODEX_TRANSCRIPTS: TranscriptFormat = {
  host: CODEX,
  folders: (env, home) =>
    ["sessions", "archived_sessions"].map((name) => join(env.CODEX_HOME || join(home, ".codex"), name)),
  recognises: ({ type, payload }) => ROW_TYPES.includes(type) && isRow(payload),
  strayNames: /^rollout-/,
  open,
  resume: (conversation) => ["codex", "resume", conversation],
};
