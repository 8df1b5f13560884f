// The router as a Codex hook. In ~/.codex/hooks.json, give UserPromptSubmit, PostToolUse and Stop, under "hooks", the
// value [{ "hooks": [{ "type": "command", "command": "node /path/to/hook.ts" }] }]. Then trust them in Codex.
import { appendFile, mkdir, readFile, rmdir } from "node:fs/promises";
import { homedir } from "node:os";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { createRouter, NEUTRAL_HOST } from "@evenhand/router-core";
import { NODE_READER_PORTS } from "@evenhand/router-core/node";
import { openReader } from "@evenhand/router-core/readers";

const event = JSON.parse(await text(process.stdin));
const { hook_event_name: hookEventName, prompt, tool_name: tool, tool_response: output } = event;
const command: string = event.tool_input?.command ?? "";
const input = { command, path: command.match(/(?<=^\*\*\* \w+ File: ).+/gm) };

// Each event is a process, so the conversation lives in a file, which parallel calls take in turns. It holds no text.
const file = `${homedir()}/.codex/evenhand/${event.session_id}.jsonl`;
const isTaken = async (): Promise<boolean> => !(await mkdir(`${file}.lock`, { recursive: true }));
for (let tries = 0; tries < 100 && (await isTaken()); tries++) await sleep(50);

const notices: (string | undefined)[] = [];
const router = createRouter({
  host: { ...NEUTRAL_HOST, tools: { Bash: { does: "shell" }, apply_patch: { does: "edit" } } },
  settings: { startMode: "builtin" },
  ports: {
    openReader: (mode) => openReader(mode, NODE_READER_PORTS),
    notify: (notice) => notices.push(notice),
    projectRoot: () => event.cwd,
    history: {
      read: async () => (await readFile(file, "utf8")).match(/.+/g)?.map((row) => JSON.parse(row)) ?? [],
      append: (row) => appendFile(file, `${JSON.stringify(row)}\n`),
    },
  },
});

await router.start();
await router.onModelRequest(undefined); // A hook cannot raise the effort, so none is offered.
let lines: string[] = [];
if (hookEventName === "Stop") notices.push(await router.onTurnEnd(event.last_assistant_message ?? ""));
else if (tool) lines = await router.onToolResult({ tool, input, output });
else lines = await router.onPrompt({ text: prompt, sender: "terminal" });
await router.end();
await rmdir(`${file}.lock`).catch(() => {});

const hookSpecificOutput = lines[0] && { hookEventName, additionalContext: lines.join("\n") };
console.log(JSON.stringify({ systemMessage: notices.join("\n").trim() || undefined, hookSpecificOutput }));
