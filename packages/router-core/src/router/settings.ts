import type { ProviderName } from "@evenhand/jev-client";
import { type Mode, parseMode } from "../model/mode.ts";
import type { Profile } from "../model/prompt-context.ts";

/** Who sent a prompt or a command: the person at the terminal or a remote client, a headless run, or anything else. */
export type Sender = "terminal" | "remote" | "headless" | "other";

/** The person's options. */
export interface RouterSettings {
  readonly startMode: Mode;
  /** By default it follows the session's model. */
  readonly profile?: Profile | undefined;
  readonly allowHeadlessJev?: boolean;
  readonly routerConfigDir?: string | undefined;
  /** Set only if `jev` goes direct. */
  readonly directJev?:
    | { apiKey?: string; provider?: ProviderName | "chat"; baseUrl?: string; model?: string }
    | undefined;
  /** Their source was not wholly understood. `jev` then sends nothing, since what was lost may be its address. */
  readonly areUnclear?: boolean;
  /** Options that were ignored, and why. */
  readonly problems: readonly string[];
}

/** What is known of where the options came from. */
interface OptionsSource {
  /** What could not be understood there, such as a damaged file. */
  readonly problems?: readonly string[];
  /** The person installed the router to be on, so a missing `startMode` means `builtin`. */
  readonly isOnByDefault?: boolean;
}

export const DEFAULT_SETTINGS: RouterSettings = { startMode: "off", problems: [] };

const OPTIONS = [
  "startMode",
  "profile",
  "jevApiKey",
  "jevProvider",
  "jevBaseUrl",
  "jevModel",
  "routerConfigDir",
  "allowHeadlessJev",
] as const;
/** What may stand beside them: a schema's address, and the options of a gate in the same plugin. */
const NOT_OURS = /^(?:\$schema$|gate)/;

const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");

/** Reads a plugin's options. Give it the person's own, never a project's. A bad one is ignored, and listed. */
export function readRouterSettings(
  given: Readonly<Record<string, unknown>>,
  source: OptionsSource = {},
): RouterSettings {
  const values: Partial<Record<(typeof OPTIONS)[number], string>> = {};
  const problems = [...(source.problems ?? [])];
  for (const [key, value] of Object.entries(given)) {
    if (NOT_OURS.test(key) || (value ?? "") === "") continue;
    const name = OPTIONS.find((each) => plain(each) === plain(key));
    // No value is quoted, nor a long name: it may be a key.
    const shown = /^[\w -]{1,20}$/.test(key) ? `"${key}"` : "a name";
    if (!name)
      problems.push(`The options have ${shown}, which is no option. They are: ${OPTIONS.join(", ")}.`);
    else if (typeof value === "object") problems.push(`The option ${name} takes a single value.`);
    else if (name in values) problems.push(`The option ${name} is given twice.`);
    else values[name] = String(value).trim() || undefined;
  }
  const areUnclear = problems.length > 0;
  const { jevApiKey: apiKey, jevBaseUrl: baseUrl, jevModel: model, routerConfigDir } = values;

  // What was not understood may have said `off`.
  const mode = parseMode(values.startMode ?? (source.isOnByDefault && !areUnclear ? "builtin" : "off"));
  const isStartable = mode && mode !== "jev";
  if (!isStartable)
    problems.push(
      "The option startMode is ignored: it takes off, builtin, nobodywho or haiku (host). Jev is chosen for each session.",
    );

  const word = values.profile?.toUpperCase().replace(/[ -]/, "_") ?? "AUTO";
  const profile = word === "SONNET_LED" || word === "OPUS_LED" ? word : undefined;
  if (!profile && word !== "AUTO")
    problems.push("The option profile is ignored: it takes auto, SONNET_LED or OPUS_LED.");

  const provider = values.jevProvider?.toLowerCase() as ProviderName | undefined;
  // `decision` would send to TypeSafe what the person meant for another server.
  const isElsewhere = baseUrl || (provider ?? "typesafe") !== "typesafe";
  const isDirect = isElsewhere || (!routerConfigDir && (apiKey || provider));
  return {
    startMode: isStartable ? mode : "off",
    profile,
    allowHeadlessJev: values.allowHeadlessJev === "true",
    routerConfigDir,
    directJev: isDirect ? { apiKey, baseUrl, provider, model } : undefined,
    areUnclear,
    problems,
  };
}
