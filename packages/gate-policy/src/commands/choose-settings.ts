import type { SettingsChange } from "../config/config.ts";
import { type GateConfig, isBaseUrl } from "../config/config.ts";
import type { Runtime } from "../gate/runtime.ts";
import { lines } from "../model/wording.ts";
import { judgesPrompts, type Scope } from "../model/words.ts";
import type { Dialogs } from "./ports.ts";
import { FALLBACK_DESCRIPTIONS, MODE_DESCRIPTIONS } from "./words.ts";

const SCOPE_DESCRIPTIONS: Readonly<Record<Scope, string>> = {
  changes: "holds whatever may change something, and lets read-only shell commands through",
  core: "holds edits and every shell command, but no other tool",
  wide: "holds whatever may change something, and every shell command",
};

const KEYLESS_JUDGES = {
  host: "the host's own small model, on your login; prompts go to that model's provider",
  chat: "an OpenAI-compatible server that you name; prompts go to that server",
};
const EXAMPLE_URL = "http://127.0.0.1:8080/v1";
const MORE = "More…";
const KEEP = { "add a key later": "nothing is sent or judged until there is a key" };

async function select<Name extends string>(
  dialogs: Dialogs,
  title: string,
  descriptions: Readonly<Partial<Record<Name, string>>>,
  current?: Name,
): Promise<Name | undefined> {
  const names = Object.keys(descriptions) as Name[];
  const { mostOptions = 4 } = dialogs;
  const shown = names.length > mostOptions ? names.slice(0, mostOptions - 1) : names;
  const rest = names.slice(shown.length);
  const options = shown.map((label) => ({ label: label as string, description: descriptions[label] ?? "" }));
  if (rest.length > 0) options.push({ label: MORE, description: rest.join(", ") });
  const place = current ? Math.max(0, names.indexOf(current)) : 0;
  const picked = await dialogs.select(title, options, Math.min(place, shown.length));
  if (picked !== MORE) return names.find((name) => name === picked);
  const others = Object.fromEntries(rest.map((name) => [name, descriptions[name]]));
  return select(dialogs, title, others as typeof descriptions, current);
}

async function askForJudge({ ports }: Runtime, dialogs: Dialogs): Promise<SettingsChange | undefined> {
  const { host, chat } = KEYLESS_JUDGES;
  const offered = { ...(ports.complete && { host }), chat, ...KEEP };
  const provider = await select(dialogs, "Jev Gate has no key. Who should judge?", offered);
  if (provider === "add a key later") return {};
  // With no way to type here, the refusal of a `chat` that has no address gives the command to run.
  if (provider !== "chat" || !dialogs.input) return provider && { provider };
  // A host may show no placeholder. A slip is asked about again, or it would cost every answer so far.
  const ask = async (lead: string): Promise<string | undefined> =>
    (await dialogs.input?.(`${lead}, such as ${EXAMPLE_URL}`, EXAMPLE_URL))?.trim();
  let baseUrl = await ask("The server's address");
  while (baseUrl && !isBaseUrl(baseUrl)) baseUrl = await ask("It must be a plain URL");
  if (baseUrl === undefined) return undefined;
  const model = (await dialogs.input("Its model (leave empty if it serves only one)", ""))?.trim();
  return model === undefined ? undefined : { provider, baseUrl: baseUrl || null, model: model || null };
}

/** Asks only what matters for the mode that was picked. Undefined if the person backs out of any dialog. */
export async function chooseInDialogs(
  runtime: Runtime,
  dialogs: Dialogs,
  config: GateConfig,
  text: string | undefined,
): Promise<SettingsChange | undefined> {
  const isFirstRun = text === undefined && config.mode === "off";
  const mode = await select(
    dialogs,
    "Jev Gate Mode",
    MODE_DESCRIPTIONS,
    isFirstRun ? "protect" : config.mode,
  );
  if (!mode || mode === "protect") return mode && { mode };
  const change: SettingsChange = { mode };
  if (mode === "enforce" || text !== undefined) {
    change.fallback = await select(dialogs, "Jev Gate Fallback", FALLBACK_DESCRIPTIONS, config.fallback);
    if (!change.fallback) return undefined;
  }
  if (mode === "enforce" && config.scope === "core" && !namesScope(text)) {
    change.scope = await select(dialogs, "Jev Gate Scope", SCOPE_DESCRIPTIONS);
    if (!change.scope) return undefined;
  }
  if (!judgesPrompts(mode) || !(await runtime.shared.judgeFor(config).whyUnready())) return change;
  const judge = await askForJudge(runtime, dialogs);
  return judge && { ...change, ...judge };
}

export const namesScope = (text: string | undefined): boolean => /"scope"\s*:/.test(text ?? "");

/** The same offer as the dialog's, as commands to type. */
export function offerKeylessJudges({ host, ports }: Runtime): string {
  const run = host.command ? `${host.command} provider` : "provider";
  return lines(
    "These need no TypeSafe key:",
    ports.complete && `  ${run} host: ${KEYLESS_JUDGES.host}`,
    `  ${run} chat baseUrl URL model NAME: ${KEYLESS_JUDGES.chat}`,
  );
}
