import { formatTable } from "@evenhand/ledger";
import type { Setting } from "../config/config.ts";
import type { Host } from "../hosts/resolve-host.ts";
import { FALLBACKS, type Fallback, MODES, type Mode } from "../model/words.ts";
import { describeValues, SETTINGS, settingNamed } from "./parse-settings.ts";

type Described = Readonly<Record<string, string>>;

export const MODE_DESCRIPTIONS: Readonly<Record<Mode, string>> = {
  protect: "asks you before a call loses uncommitted work or breaks a rule; needs no key",
  off: "does nothing",
  observe: "judges prompts in the background and holds nothing; summary shows what enforce would do",
  guide: "tells the agent when a judgment is due, and holds nothing",
  enforce: "protects, and holds a turn's first change until it is judged; plain requests go straight through",
};

export const FALLBACK_DESCRIPTIONS: Readonly<Record<Fallback, string>> = {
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

const OTHER_SETTINGS = (Object.keys(SETTINGS) as Setting[]).filter((key) => key !== "mode");

export const usageIn = ({ command }: Host): string =>
  `Usage: ${command ? `${command} ` : ""}[${Object.keys(ACTIONS).join(" | ")} | <${MODES.join("|")}> [${FALLBACKS.join("|")}] | <setting> <value>]`;

export function formatHelp({ command }: Host): string {
  const rows = [
    ["(nothing)", "choose in dialogs"],
    ...Object.entries({ ...MODE_DESCRIPTIONS, ...ACTIONS }),
    ...OTHER_SETTINGS.map((key) => [
      `${key} ${key === "provider" ? "NAME" : describeValues(key)}`,
      SETTINGS[key].about,
    ]),
  ];
  return [
    `Usage: ${command ?? "the gate's command"}, then one of`,
    formatTable(rows.map(([usage = "", about = ""]) => [`  ${usage}`, about])),
    `Providers: ${describeValues("provider").replaceAll("|", ", ")}.`,
    'Settings combine, as in "enforce block provider host". The value "default" resets one.',
  ].join("\n");
}

function wordsAfter(before: readonly string[], begun: string): Described {
  const settings = Object.fromEntries(OTHER_SETTINGS.map((key) => [key, SETTINGS[key].about]));
  const [first, last] = [before[0], before.at(-1)];
  if (first === undefined || last === undefined) return { ...MODE_DESCRIPTIONS, ...ACTIONS, ...settings };
  if (Object.hasOwn(ACTIONS, first)) return {};
  const key = settingNamed(last);
  const values = key && SETTINGS[key].values;
  if (values) return typeof values === "string" ? {} : Object.fromEntries(values.map((value) => [value, ""]));
  if (MODES.some((mode) => mode === last) && FALLBACKS.some((word) => word.startsWith(begun)))
    return FALLBACK_DESCRIPTIONS;
  // A further setting is offered only once it is begun, so that Enter after a space still runs the command.
  return begun ? settings : {};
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
