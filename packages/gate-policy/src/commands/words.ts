// The command's words: what each means, how they are read, and how they are completed.
import { formatTable } from "@evenhand/ledger";
import { SCHEMA, SETTINGS, type Setting, type SettingsChange } from "../config/config.ts";
import type { Host } from "../hosts/host.ts";
import { lines } from "../model/wording.ts";
import { FALLBACKS, type Fallback, MODES, type Mode } from "../model/words.ts";

type Described<Word extends string = string> = Readonly<Record<Word, string>>;

export const MODE_DESCRIPTIONS: Described<Mode> = {
  protect: "asks you before a call loses uncommitted work or breaks a rule; needs no key",
  off: "does nothing",
  observe: "judges prompts in the background and holds nothing; summary shows what enforce would do",
  guide: "tells the agent when a judgment is due, and holds nothing",
  enforce: "protects, and holds a turn's first change until it is judged; plain requests go straight through",
};

export const FALLBACK_DESCRIPTIONS: Described<Fallback> = {
  continue: "when the judge cannot be asked, work goes on and is recorded as degraded",
  block:
    "when the judge cannot be asked, a judgment fails, a rule asks you and, in enforce, the prompt stops",
};

const ACTIONS: Described = {
  test: "what would happen to a command or a path that follows; it runs nothing",
  summary: "what the gate did in this session, or would have done",
  status: "the settings, the rules, and what is and is not guarded",
  receipts: "this session's receipts",
  allow: "open one turn yourself, for subagents too",
  help: "every command and setting",
};

const PURPOSES: Described<Exclude<Setting, "mode">> = {
  fallback: "what happens when the judge cannot answer",
  scope: "which calls enforce holds",
  provider: "who judges; host and chat need no TypeSafe key",
  baseUrl: "the judge's address",
  model: "the judge's model",
  threshold: "the confidence that is enough",
  bothOrders: "ask a choice in both orders",
};

const PLACEHOLDERS: Described = { baseUrl: "URL", model: "NAME", threshold: "0..1" };

const wordsFor = (key: Setting): readonly string[] | undefined =>
  key === "bothOrders" ? ["on", "off"] : SCHEMA[key].words;
const shown = (key: Setting): string | undefined => PLACEHOLDERS[key] ?? wordsFor(key)?.join("|");
const settingNamed = (word = ""): Setting | undefined =>
  SETTINGS.find((key) => key.toLowerCase() === word.toLowerCase().replace(/[_-]/g, ""));

/** Undefined if the word is no value of this setting. A URL and a range are the config's to check. */
function readValue(key: Setting, word: string): unknown {
  const [words, lower] = [wordsFor(key), word.toLowerCase()];
  if (word === "default" && key !== "mode" && key !== "fallback") return null;
  if (key === "bothOrders") return /^(?:on|off|true|false)$/.test(lower) ? /on|true/.test(lower) : undefined;
  if (key === "threshold") return /^\d*\.?\d+$/.test(word) ? Number(word) : undefined;
  if (!words) return word.replace(/^(["'])(.*)\1$/, "$2") || undefined;
  return words.find((each) => each === lower);
}

/** Reads `[MODE [FALLBACK]] [KEY VALUE]…`. Undefined for a word that is no setting. Throws for a wrong value. */
export function parseSettings(args: string): SettingsChange | undefined {
  const words = args.split(/\s+/).flatMap((word) => /^([\w-]+)=(.+)$/.exec(word)?.slice(1) ?? word);
  if (words[0]?.toLowerCase() === "set") words.shift();
  // The first two need no name.
  if (readValue("mode", words[0] ?? "")) {
    if (readValue("fallback", words[1] ?? "")) words.splice(1, 0, "fallback");
    words.unshift("mode");
  }
  const change: SettingsChange = {};
  do {
    const key = settingNamed(words.shift());
    if (!key) return undefined;
    change[key] = readValue(key, words.shift() ?? "");
    if (change[key] === undefined) throw new Error(`${key} takes ${shown(key)}.`);
  } while (words.length > 0);
  return change;
}

export const usageIn = ({ command }: Host): string =>
  `Usage: ${command ? `${command} ` : ""}[${Object.keys(ACTIONS).join(" | ")} | <${shown("mode")}> [${shown("fallback")}] | <setting> <value>]`;

export function formatHelp({ command }: Host): string {
  const rows = [
    ...Object.entries({ "(nothing)": "choose in dialogs", ...MODE_DESCRIPTIONS, ...ACTIONS }),
    ...Object.entries(PURPOSES).map(([key, purpose]) => [
      `${key} ${key === "provider" ? "NAME" : shown(key as Setting)}`,
      purpose,
    ]),
  ];
  return lines(
    `Usage: ${command ?? "the gate's command"}, then one of`,
    formatTable(rows.map(([usage, about = ""]) => [`  ${usage}`, about])),
    `Providers: ${wordsFor("provider")?.join(", ")}.`,
    'Settings combine, as in "enforce block provider host". The value "default" resets one.',
  );
}

function wordsAfter(before: readonly string[], begun: string): Described {
  const [first, last] = [before[0], before.at(-1)];
  if (first === undefined) return { ...MODE_DESCRIPTIONS, ...ACTIONS, ...PURPOSES };
  if (Object.hasOwn(ACTIONS, first)) return {};
  const key = settingNamed(last);
  if (key) return Object.fromEntries(wordsFor(key)?.map((word) => [word, ""]) ?? []);
  if (MODES.some((mode) => mode === last) && FALLBACKS.some((word) => word.startsWith(begun)))
    return FALLBACK_DESCRIPTIONS;
  // A further setting is offered only once it is begun, so that Enter after a space still runs the command.
  return begun ? PURPOSES : {};
}

/** Each `value` is the whole argument text. A finished word gets none, or Enter would pick it and not run the command. */
export function completeGateCommand(prefix: string): { value: string; label: string; description: string }[] {
  const typed = prefix.trimStart().replace(/\s+/g, " ");
  const before = typed.split(" ");
  const begun = before.pop() ?? "";
  return Object.entries(wordsAfter(before, begun))
    .map(([label, description]) => ({ value: [...before, label].join(" "), label, description }))
    .filter(({ value }) => value.startsWith(typed) && value !== typed);
}
