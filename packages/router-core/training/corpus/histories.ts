import { z } from "zod";
import { readTranscript } from "../../src/report/read-transcript.ts";

const SPEAKER = /^_\*\*(?=(?:User|Assistant|Agent)\b.*\*\*_$)/m;
// A subagent's prompt is headed "User - sidechain", and nobody typed it.
const USER_HEADING = /^User(?: \([^)]*\))?\*\*_\n/;
const CLOSING_RULE = /\n---$/;

/** A file of `.specstory/history` is Markdown, with a heading for each speaker. */
function readSpecStory(file: string): string[] {
  const turns = file.split(/\r?\n/).join("\n").split(SPEAKER);
  const typed = turns.filter((turn) => USER_HEADING.test(turn));
  return typed.map((turn) => turn.trimEnd().replace(CLOSING_RULE, "").replace(USER_HEADING, "").trim());
}

const AIDER_ENTRY = /^# \d{4}-\d\d-\d\d .*\r?\n((?:\+.*(?:\r?\n|$))+)/gm;
const CHAT_MODE = /^\/(?:ask|code|architect)\s+/;

const readAider = (file: string): string[] =>
  Array.from(file.matchAll(AIDER_ENTRY), ([, lines = ""]) =>
    lines.replace(/^\+/gm, "").trim().replace(CHAT_MODE, ""),
  );

const HistoryEntry = z.union([
  z.object({ display: z.string() }).transform(({ display }) => display),
  z.object({ text: z.string() }).transform(({ text }) => text),
]);

/** Claude Code's or Codex's `history.jsonl`. Public ones hold cut and redacted lines, which are skipped. */
const readHistory = (file: string): string[] =>
  file.split("\n").flatMap((line) => {
    try {
      return [HistoryEntry.parse(JSON.parse(line))];
    } catch {
      return [];
    }
  });

/** OpenCode exports a session as one indented document, which Entire stores under a transcript's name. */
const OPEN_CODE_START = /^\{\r?\n\s*"info":/;
const Part = z.object({ type: z.string(), text: z.string().optional(), synthetic: z.boolean().optional() });
const Session = z.object({
  messages: z.array(z.object({ info: z.object({ role: z.string() }), parts: z.array(Part) })),
});

/** A synthetic part is text that OpenCode added, such as the content of a file that was mentioned. */
function readOpenCode(file: string): string[] {
  const sent = Session.parse(JSON.parse(file)).messages.filter(({ info }) => info.role === "user");
  const typed = sent.map(({ parts }) => parts.filter(({ type, synthetic }) => type === "text" && !synthetic));
  return typed.map((parts) => parts.map(({ text }) => text).join("\n"));
}

/** What the host marks as its own or a subagent's is left out. */
async function readPrompts(file: string): Promise<string[]> {
  const texts = new Map<unknown, string>();
  for await (const placed of readTranscript([Buffer.from(file)]))
    for (const found of placed.flatMap(({ entry }) => entry.found))
      if (found.type === "prompt" && found.sender === "person") texts.set(found.id ?? found, found.text);
  return [...texts.values()];
}

/** What the person sent, as it stands in a history file of any known kind. */
export async function messagesOf(path: string, file: string): Promise<string[]> {
  if (path.endsWith(".md")) return readSpecStory(file);
  if (path.endsWith(".aider.input.history")) return readAider(file);
  if (path.endsWith("history.jsonl")) return readHistory(file);
  if (path.endsWith(".jsonl")) return OPEN_CODE_START.test(file) ? readOpenCode(file) : readPrompts(file);
  throw new Error(`${path} is not a known kind of history file.`);
}
