import { type FileHandle, open, rm, stat } from "node:fs/promises";
import { parseArgs } from "node:util";
import { maskCredentials } from "@evenhand/jev-client/secrets";
import { pushBounded } from "@evenhand/ledger";
import { streamJsonLines } from "@evenhand/ledger/node";
import { advise } from "../advice/advise.ts";
import type { Decision } from "../advice/decide.ts";
import { type Rate, rateOf } from "../evaluation/rate.ts";
import { COMMAND_LINE_HOST } from "../hosts/command-line.ts";
import {
  promptHistoryFile,
  promptOfRow,
  withoutPasteTags,
} from "../hosts/transcripts/claude-code-prompts.ts";
import { ROUTES, type Route } from "../model/route.ts";
import { keepBothEnds } from "../prompt/clip.ts";
import type { MessageKind } from "../prompt/take-in.ts";
import { loadBuiltinReader } from "../readers/builtin/load-builtin-reader.ts";
import { plainLine } from "../report/excerpt.ts";
import { createSeen } from "../report/seen.ts";
import { counted, createProgress, heading, megabytesOf, table } from "./display.ts";
import { requireHome } from "./home.ts";
import { cannotWrite, EXIT, InputError, print, printJson, toJson, warn } from "./output.ts";
import { nameOfFile, readChunks } from "./read-input.ts";

const HISTORY_OPTIONS = {
  file: { type: "string" },
  export: { type: "boolean" },
  json: { type: "boolean" },
} as const;

const PROBLEMS = {
  "not-json": "not valid JSON",
  "not-text": "not UTF-8 text",
  "too-long": "over 16 MB",
  "no-prompt": 'no "display"; this is not an entry of a history of prompts',
};

const LATEST_SHOWN = 10;
const REMEMBERED = { prompts: 1000, length: 2000 };

interface Routed {
  readonly prompt: string;
  readonly decision: Decision;
}

interface Summary {
  readonly messages: number;
  readonly kinds: Record<MessageKind, number>;
  readonly routes: Record<string, Rate>;
  /** Of the person's own messages, without commands and injected text, those on which the router would have spoken. */
  readonly spoken: Rate;
}

/** People type the same few things again and again, and each prompt is judged alone. */
function createRememberingRouter(): (prompt: string) => Promise<Decision> {
  const reader = loadBuiltinReader();
  const known = new Map<string, Promise<Decision>>();
  return (prompt) => {
    const decision = known.get(prompt) ?? advise(prompt, { reader, host: COMMAND_LINE_HOST });
    if (known.size >= REMEMBERED.prompts) known.clear();
    if (prompt.length <= REMEMBERED.length) known.set(prompt, decision);
    return decision;
  };
}

async function* routeHistory(path: string): AsyncGenerator<Routed> {
  const route = createRememberingRouter();
  const progress = createProgress();
  let [prompts, problems, firstProblem] = [0, 0, ""];
  const { size } = await stat(path).catch(() => ({ size: 0 }));
  const chunks = readChunks(path, { onProgress: (bytes) => progress.show(bytes, size, megabytesOf) });
  try {
    for await (const row of streamJsonLines(chunks)) {
      const prompt = "value" in row ? promptOfRow(row.value, path) : undefined;
      if (prompt === undefined) {
        problems += 1;
        firstProblem ||= `${nameOfFile(path)}:${row.line}: ${PROBLEMS["problem" in row ? row.problem : "no-prompt"]}`;
      } else {
        prompts += 1;
        yield { prompt, decision: await route(prompt) };
      }
    }
  } finally {
    progress.clear();
  }
  if (prompts === 0) throw new InputError(firstProblem || `${path} holds no prompts yet`);
  if (problems > 0) warn(`skipped ${problems} broken line(s), the first at ${firstProblem}`);
}

async function summarise(
  all: AsyncIterable<Routed>,
): Promise<{ summary: Summary; latest: readonly Routed[] }> {
  const kinds = { task: 0, continuation: 0, command: 0, machine: 0 };
  const tasksByRoute = new Map<Route, number>();
  let latest: readonly Routed[] = [];
  let [messages, spoken] = [0, 0];
  for await (const routed of all) {
    const { kind, route, effect } = routed.decision;
    messages += 1;
    kinds[kind] += 1;
    if (kind === "task") tasksByRoute.set(route, (tasksByRoute.get(route) ?? 0) + 1);
    if (effect === "silent") continue;
    spoken += 1;
    latest = pushBounded(latest, routed, LATEST_SHOWN);
  }
  const routes = Object.fromEntries(
    ROUTES.map((route) => [route, rateOf(tasksByRoute.get(route) ?? 0, kinds.task)]),
  );
  return {
    summary: { messages, kinds, routes, spoken: rateOf(spoken, kinds.task + kinds.continuation) },
    latest,
  };
}

function formatHistory({ messages, kinds, routes, spoken }: Summary, latest: readonly Routed[]): string {
  const byKind = Object.entries(kinds).map((entry) => entry.join(" "));
  const rows = latest.map(({ prompt, decision }) => [
    decision.speech?.route ?? "",
    keepBothEnds(plainLine(withoutPasteTags(prompt)), 90, " … "),
  ]);
  return [
    table([
      ["messages", `${messages} (${byKind.join(", ")})`],
      ["would speak on", `${counted(spoken)} of your own messages`],
    ]),
    table([
      heading(["route", "share of tasks"]),
      ...Object.entries(routes).map(([route, rate]) => [route, counted(rate)]),
    ]),
    ...(rows.length > 0 ? [table([heading(["advice", "latest prompts"]), ...rows])] : []),
    "Nothing left this machine. To check the advice: evenhand history --export rows.jsonl",
  ].join("\n\n");
}

/** Never overwrites: the file may already hold the person's corrections. */
async function exportRows(all: AsyncIterable<Routed>, path: string): Promise<void> {
  const refuse = (error: unknown): never => {
    throw cannotWrite(path, error);
  };
  const meet = createSeen();
  let file: FileHandle | undefined;
  let rows = 0;
  try {
    for await (const { prompt, decision } of all) {
      // Not before there is a prompt, so that a missing history leaves no file behind.
      if (path !== "-") file ??= await open(path, "wx", 0o600).catch(refuse);
      if (decision.kind !== "task" || decision.reason === "too-large") continue;
      const row = { route: decision.route, prompt: maskCredentials(prompt).text };
      const line = `${toJson(row)}\n`;
      if (meet({ id: line })) continue;
      rows += 1;
      await (file ? file.appendFile(line).catch(refuse) : printJson(row));
    }
    await file?.close().catch(refuse);
  } catch (error) {
    // Half an export would pass for a whole one, and stand in the way of the next try.
    if (file) await Promise.allSettled([file.close().finally(() => rm(path))]);
    throw error;
  }
  warn(`exported ${rows} tasks with the router's own guess as "route"; correct those, then run eval on them`);
}

export async function historyCommand(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: HISTORY_OPTIONS, allowPositionals: true });
  if (positionals.length > (values.export ? 1 : 0))
    throw new InputError("name the history with --file, and one output after --export");
  const all = routeHistory(
    values.file ?? promptHistoryFile(process.env, () => requireHome("name the history with --file")),
  );
  if (values.export) await exportRows(all, positionals[0] ?? "-");
  else {
    const { summary, latest } = await summarise(all);
    if (values.json) printJson(summary);
    else print(formatHistory(summary, latest));
  }
  return EXIT.ok;
}
