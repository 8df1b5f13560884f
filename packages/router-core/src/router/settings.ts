import type { ProviderName } from "@evenhand/jev-client";
import { type Mode, parseMode } from "../model/mode.ts";
import type { Profile } from "../model/prompt-context.ts";

/** Who sent a prompt or a command: the person at the terminal or a remote client, a headless run, or anything else. */
export type Sender = "terminal" | "remote" | "headless" | "other";

export const isPerson = (sender: Sender): boolean => sender !== "other";

/** The person's options. */
export interface RouterSettings {
  readonly startMode: Mode;
  /** Undefined: it follows the session's model. */
  readonly profile: Profile | undefined;
  readonly allowHeadlessJev: boolean;
  readonly routerConfigDir: string | undefined;
  /** Set only if `jev` goes direct. */
  readonly directJev:
    | { apiKey?: string; provider?: ProviderName | "chat"; baseUrl?: string; model?: string }
    | undefined;
  /** Their source was not wholly understood. `jev` then sends nothing, since what was lost may be its address. */
  readonly areUnclear?: boolean;
  /** Options that were ignored, and why. */
  readonly problems: readonly string[];
}

/** What is known of where the options came from. */
export interface OptionsSource {
  /** What could not be understood there, such as a damaged file. */
  readonly problems?: readonly string[];
  /** The person installed the router to be on, so a missing `startMode` means `builtin`. */
  readonly isOnByDefault?: boolean;
}

const OPTIONS = [
  "startMode",
  "profile",
  "jevApiKey",
  "jevProvider",
  "jevBaseUrl",
  "jevModel",
  "routerConfigDir",
  "allowHeadlessJev",
];
/** What may stand beside them: a schema's address, and the options of a gate in the same plugin. */
const NOT_OURS = /^(?:\$schema$|gate)/;

const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");

/** The options under their proper names, and what is wrong with the others. No value is quoted: it may be a key. */
function sortOut(given: Readonly<Record<string, unknown>>): {
  values: Map<string, string>;
  problems: string[];
} {
  const values = new Map<string, string>();
  const problems: string[] = [];
  for (const [key, value] of Object.entries(given)) {
    if (NOT_OURS.test(key) || value === null || value === undefined || value === "") continue;
    const name = OPTIONS.find((each) => plain(each) === plain(key));
    const shown = /^[\w -]{1,20}$/.test(key) ? `"${key}"` : "a name";
    if (!name)
      problems.push(`The options have ${shown}, which is no option. They are: ${OPTIONS.join(", ")}.`);
    else if (typeof value === "object") problems.push(`The option ${name} takes a single value.`);
    else if (values.has(name)) problems.push(`The option ${name} is given twice.`);
    else values.set(name, String(value).trim());
  }
  return { values, problems };
}

/** Reads a plugin's options. Give it the person's own, never a project's. A bad one is ignored, and listed. */
export function readRouterSettings(
  given: Readonly<Record<string, unknown>>,
  source: OptionsSource = {},
): RouterSettings {
  const { values, problems: ofNames } = sortOut(given);
  const problems = [...(source.problems ?? []), ...ofNames];
  const areUnclear = problems.length > 0;
  const text = (name: string): string | undefined => values.get(name) || undefined;
  // What was not understood may have said `off`.
  const startMode = parseMode(text("startMode") ?? (source.isOnByDefault && !areUnclear ? "builtin" : "off"));
  const isStartable = startMode !== undefined && startMode !== "jev";
  const profileWord = text("profile")?.toUpperCase().replace(/[ -]/, "_") ?? "AUTO";
  const profile = profileWord === "SONNET_LED" || profileWord === "OPUS_LED" ? profileWord : undefined;
  const routerConfigDir = text("routerConfigDir");
  const jev = {
    apiKey: text("jevApiKey"),
    baseUrl: text("jevBaseUrl"),
    provider: text("jevProvider")?.toLowerCase() as ProviderName | "chat" | undefined,
  };
  // `decision` would send to TypeSafe what the person meant for another server.
  const isElsewhere = jev.baseUrl !== undefined || (jev.provider ?? "typesafe") !== "typesafe";
  const isDirect = isElsewhere || (!routerConfigDir && Object.values(jev).some(Boolean));
  return {
    startMode: isStartable ? startMode : "off",
    profile,
    allowHeadlessJev: text("allowHeadlessJev") === "true",
    routerConfigDir,
    directJev: isDirect ? { ...jev, model: text("jevModel") } : undefined,
    areUnclear,
    problems: [
      ...problems,
      ...(isStartable
        ? []
        : [
            "The option startMode is ignored: it takes off, builtin, nobodywho or haiku (host). Jev is chosen for each session.",
          ]),
      ...(profile || profileWord === "AUTO"
        ? []
        : ["The option profile is ignored: it takes auto, SONNET_LED or OPUS_LED."]),
    ],
  };
}
