import { type GateConfig, isBaseUrl, type SettingsChange } from "../config/config.ts";
import type { Runner } from "../gate/runner.ts";
import { lines } from "../model/wording.ts";
import { judgesPrompts } from "../model/words.ts";
import type { Dialogs } from "./ports.ts";
import { FALLBACK_DESCRIPTIONS, MODE_DESCRIPTIONS } from "./words.ts";

const SCOPE_DESCRIPTIONS = {
  changes: "holds whatever may change something, and lets read-only shell commands through",
  core: "holds edits and every shell command, but no other tool",
  wide: "holds whatever may change something, and every shell command",
};

const HOST = "the host's own small model, on your login; prompts go to that model's provider";
const CHAT = "an OpenAI-compatible server that you name; prompts go to that server";
const LATER = "add a key later";
const MORE = "More…";
const EXAMPLE_URL = "http://127.0.0.1:8080/v1";

async function select<Name extends string>(
  dialogs: Dialogs,
  title: string,
  descriptions: Readonly<Partial<Record<Name, string>>>,
  current?: Name,
): Promise<Name | undefined> {
  const { mostOptions = 4 } = dialogs;
  const rest = Object.entries(descriptions).map(([label, description]) => ({
    label,
    description: `${description}`,
  }));
  for (;;) {
    const place = Math.max(
      0,
      rest.findIndex(({ label }) => label === current),
    );
    const options = rest.splice(0, rest.length > mostOptions ? mostOptions - 1 : mostOptions);
    if (rest.length > 0)
      options.push({ label: MORE, description: rest.map(({ label }) => label).join(", ") });
    const picked = await dialogs.select(title, options, Math.min(place, options.length - 1));
    if (picked !== MORE) return picked as Name | undefined;
  }
}

async function askForJudge({ ports }: Runner, dialogs: Dialogs): Promise<SettingsChange | undefined> {
  const offered = {
    ...(ports.complete && { host: HOST }),
    chat: CHAT,
    [LATER]: "nothing is sent or judged until there is a key",
  };
  const provider = await select(dialogs, "Jev Gate has no key. Who should judge?", offered);
  if (provider === LATER) return {};
  // With no way to type here, the refusal of a `chat` that has no address gives the command to run.
  if (provider !== "chat" || !dialogs.input) return provider && { provider };
  // A host may show no placeholder. A slip is asked about again, or it would cost every answer so far.
  let baseUrl: string | undefined;
  do {
    const lead = baseUrl ? "It must be a plain URL" : "The server's address";
    baseUrl = (await dialogs.input(`${lead}, such as ${EXAMPLE_URL}`, EXAMPLE_URL))?.trim();
    if (baseUrl === undefined) return undefined;
  } while (baseUrl && !isBaseUrl(baseUrl));
  const model = (await dialogs.input("Its model (leave empty if it serves only one)", ""))?.trim();
  return model === undefined ? undefined : { provider, baseUrl: baseUrl || null, model: model || null };
}

/** Whether `enforce` would hold every shell command, although the person has never said so. */
export const isScopeUnchosen = ({ scope }: GateConfig, text = ""): boolean =>
  scope === "core" && !/"scope"\s*:/.test(text);

/** Asks only what matters for the mode that was picked. Undefined if the person backs out of any dialog. */
export async function chooseInDialogs(
  runner: Runner,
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
  if (mode === "enforce" && isScopeUnchosen(config, text)) {
    change.scope = await select(dialogs, "Jev Gate Scope", SCOPE_DESCRIPTIONS);
    if (!change.scope) return undefined;
  }
  if (!judgesPrompts(mode) || !(await runner.judgeFor(config).whyUnready())) return change;
  const judge = await askForJudge(runner, dialogs);
  return judge && { ...change, ...judge };
}

/** The same offer as the dialog's, as commands to type. */
export function offerKeylessJudges({ host, ports }: Runner): string {
  const run = host.command ? `${host.command} provider` : "provider";
  return lines(
    "These need no TypeSafe key:",
    ports.complete && `  ${run} host: ${HOST}`,
    `  ${run} chat baseUrl URL model NAME: ${CHAT}`,
  );
}
