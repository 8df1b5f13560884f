import type { Decision } from "../advice/decide.ts";
import { parseMode } from "../model/mode.ts";
import { NODE_READER_PORTS } from "../readers/node-ports.ts";
import { openReader } from "../readers/open-reader.ts";
import { remedyFor } from "../readers/remedy.ts";
import type { Reader } from "../reading/reader.ts";
import { InputError, warn } from "./input-error.ts";

export const READER_OPTIONS = {
  reader: { type: "string" },
  timeout: { type: "string" },
  "config-dir": { type: "string" },
  "base-url": { type: "string" },
  model: { type: "string" },
} as const;

export type ReaderFlags = Partial<Record<keyof typeof READER_OPTIONS, string>>;

function parseTimeout(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (!/^[1-9]\d{0,6}$/.test(text)) throw new InputError("--timeout takes whole milliseconds, such as 10000");
  return Number(text);
}

async function chooseChat(flags: ReaderFlags): Promise<Reader> {
  const { "base-url": baseUrl, model } = flags;
  if (!baseUrl) throw new InputError("--reader chat needs --base-url, such as http://127.0.0.1:8080");
  const { createNodeTransport } = await import("@evenhand/jev-client/node");
  const apiKey = process.env.EVENHAND_API_KEY;
  const directJev = { provider: "chat", baseUrl, model, apiKey, transport: createNodeTransport() } as const;
  return (await openReader("jev", NODE_READER_PORTS, { directJev, deadlineMs: parseTimeout(flags.timeout) }))
    .reader;
}

/** Undefined for `off`: the rules alone. */
export async function chooseReader(flags: ReaderFlags): Promise<Reader | undefined> {
  if (flags.reader?.trim().toLowerCase() === "chat") return chooseChat(flags);
  // Ignoring these would send prompts elsewhere than the person meant.
  if (flags["base-url"] !== undefined || flags.model !== undefined)
    throw new InputError("--base-url and --model go with --reader chat");
  const mode = parseMode(flags.reader ?? "builtin");
  const deadlineMs = parseTimeout(flags.timeout);
  if (mode === "off") return undefined;
  if (mode !== "builtin" && mode !== "jev" && mode !== "nobodywho")
    throw new InputError("--reader takes off, builtin, nobodywho, jev or chat");
  const { TYPESAFE_API_KEY, TYPESAFE_BASE_URL, TYPESAFE_PROVIDER, DECISION_ROUTER_CONFIG_DIR } = process.env;
  const isDirect = [TYPESAFE_API_KEY, TYPESAFE_BASE_URL, TYPESAFE_PROVIDER].some((value) => value?.trim());
  const { reader, way } = await openReader(mode, NODE_READER_PORTS, {
    directJev: isDirect && flags["config-dir"] === undefined ? {} : undefined,
    configDir: flags["config-dir"] ?? DECISION_ROUTER_CONFIG_DIR,
    deadlineMs,
  });
  if (way.via === "jev-program" && way.refusal) warn(`the configuration folder is not used: ${way.refusal}`);
  return reader;
}

function remedyOnCommandLine(provider: string, failure: string): string {
  if (provider === "jev" && failure === "not_installed")
    return "Set TYPESAFE_API_KEY or TYPESAFE_BASE_URL, or install the `decision` program.";
  if (failure !== "missing_key") return remedyFor(failure);
  return `${remedyFor(failure)} Each provider has its own: TYPESAFE_API_KEY, OPENROUTER_API_KEY or AI_GATEWAY_API_KEY.`;
}

export function describeFailure(provider: string, failure: string): string {
  const remedy = remedyOnCommandLine(provider, failure);
  return `(${failure}). ${remedy}${failure === "timeout" ? " A model on a CPU may need a longer --timeout." : ""}`;
}

/** Says once for each cause that the reader failed, and what to do. */
export function createFailureWarner(reader: Reader | undefined): (decision: Decision) => Decision {
  const said = new Set<string>();
  return (decision) => {
    const failure = decision.reading?.failure;
    if (reader && failure && !said.has(failure)) {
      said.add(failure);
      warn(`the reader failed, so the rules decide ${describeFailure(reader.provider, failure)}`);
    }
    return decision;
  };
}
