import { basename, join } from "node:path";
import { OMP } from "../omp.ts";
import type { Found, Row, RowReader, TranscriptFormat, Usage } from "./entry.ts";
import {
  asCount,
  asRow,
  asRows,
  asText,
  asTime,
  createWaiting,
  isRow,
  routerLinesIn,
  textOf,
} from "./rows.ts";

const ADVISORS_FILE = /^__advisor\./;

function usageOf({ input, output, cacheRead, cacheWrite }: Row): Usage {
  const cached = asCount(cacheRead);
  return { input: asCount(input) + asCount(cacheWrite) + cached, cached, output: asCount(output) };
}

function open(file: string): RowReader {
  const inputs = createWaiting<Row>();
  // Nothing inside an advisor's file tells it from a conversation.
  const advisor = ADVISORS_FILE.test(basename(file)) ? basename(file) : undefined;
  let header: Row = {};
  let agent = advisor;
  let effort: string | undefined;

  function fromMessage(message: Row, id: string | undefined): Found[] {
    if (message.role === "user") {
      const text = textOf(message.content);
      if (agent || message.synthetic || message.attribution === "agent")
        return [{ type: "prompt", sender: "machine", text, id }, ...routerLinesIn(text, id)];
      return [{ type: "prompt", sender: "person", text, conversation: asText(header.id), id }];
    }
    if (message.role === "assistant") {
      for (const block of asRows(message.content))
        if (block.type === "toolCall") inputs.put(block.id, asRow(block.arguments));
      return [
        { type: "request", usage: usageOf(asRow(message.usage)), model: asText(message.model), effort, id },
      ];
    }
    if (message.role !== "toolResult") return [];
    // An edit in the form of a patch names its files only in the result.
    const details = asRow(message.details);
    const path = [details, ...asRows(details.perFileResults)].flatMap((each) => asText(each.path) ?? []);
    const input = { ...(path.length > 0 && { path }), ...inputs.take(message.toolCallId) };
    const tool = message.toolName === "apply_patch" ? "edit" : (asText(message.toolName) ?? "");
    const output = textOf(message.content);
    return [{ type: "tool-result", tool, input, output, isError: message.isError === true, id }];
  }

  function foundIn(row: Row): Found[] {
    // An id has only 32 bits, which is too few for a whole history.
    const id = typeof row.id === "string" ? `${row.id} ${asText(row.timestamp)}` : undefined;
    if (row.type === "message") return fromMessage(asRow(row.message), id);
    if (row.type === "model_usage") return [{ type: "side-call", usage: usageOf(asRow(row.usage)), id }];
    if (row.type === "custom_message") return routerLinesIn(textOf(row.content), id);
    if (row.customType === "cockpit-thinking" && asRow(row.data).own) return [{ type: "low-effort", id }];
    if (row.type === "compaction") return [{ type: "compact", id }];
    if (row.type === "reset_boundary") return [{ type: "clear", id }];
    if (row.type === "session") [header, agent] = [row, advisor];
    // Only a subagent's file records how it was set up.
    if (row.type === "session_init") agent = asText(header.id) ?? "subagent";
    if (row.type === "thinking_level_change") effort = asText(row.thinkingLevel);
    return [];
  }

  return {
    read: (row) => ({
      found: foundIn(row),
      at: asTime(row.timestamp),
      agent,
      projectRoot: asText(header.cwd) ?? "",
    }),
  };
}

function agentFolders(env: Parameters<TranscriptFormat["folders"]>[0], home: string): string[] {
  const name = env.OMP_PROFILE ?? env.PI_PROFILE;
  const profile = name && name !== "default" ? ["profiles", name] : [];
  if (env.PI_CODING_AGENT_DIR && profile.length === 0) return [env.PI_CODING_AGENT_DIR];
  return [
    join(home, env.PI_CONFIG_DIR || ".omp", ...profile, "agent"),
    ...(env.XDG_DATA_HOME ? [join(env.XDG_DATA_HOME, "omp", ...profile)] : []),
  ];
}

export const OMP_TRANSCRIPTS: TranscriptFormat = {
  host: OMP,
  folders: (env, home) => [
    ...agentFolders(env, home).flatMap((folder) => [
      join(folder, "sessions"),
      join(folder, "archive/sessions"),
    ]),
    ...(env.PI_CODING_AGENT_SESSION_DIR ? [env.PI_CODING_AGENT_SESSION_DIR] : []),
  ],
  recognises: ({ type, cwd, message }) =>
    (type === "session" && typeof cwd === "string") || (type === "message" && isRow(message)),
  open,
  // By its file, since an id is looked up in one folder only. OMP does not open what it has archived.
  resume: (_, file) => (file.endsWith(".gz") ? undefined : ["omp", "--resume", file]),
};
