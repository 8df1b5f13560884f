import type { ProviderName } from "@evenhand/jev-client";
import { type Mode, type Profile, parseMode } from "@evenhand/router-core";

export interface Options {
  readonly startMode: Mode;
  /** Undefined: it follows the session's model. */
  readonly profile: Profile | undefined;
  readonly allowHeadlessJev: boolean;
  readonly routerConfigDir: string | undefined;
  /** Set only if `jev` goes direct. */
  readonly directJev:
    | { apiKey?: string; provider?: ProviderName; baseUrl?: string; model?: string }
    | undefined;
  /** Options that were ignored, and why. */
  readonly problems: readonly string[];
}

/** These come from the person's own settings: the host ignores a project's plugin options. */
export function readOptions(given: Readonly<Record<string, unknown>>): Options {
  const text = (name: string): string | undefined => String(given[name] ?? "").trim() || undefined;
  const startMode = parseMode(text("startMode") ?? "off");
  const isStartable = startMode !== undefined && startMode !== "jev";
  const profileWord = text("profile")?.toUpperCase().replace(/[ -]/, "_") ?? "AUTO";
  const profile = profileWord === "SONNET_LED" || profileWord === "OPUS_LED" ? profileWord : undefined;
  const routerConfigDir = text("routerConfigDir");
  const jev = {
    apiKey: text("jevApiKey"),
    baseUrl: text("jevBaseUrl"),
    provider: text("jevProvider")?.toLowerCase() as ProviderName | undefined,
  };
  return {
    startMode: isStartable ? startMode : "off",
    profile,
    allowHeadlessJev: text("allowHeadlessJev") === "true",
    routerConfigDir,
    directJev:
      !routerConfigDir && Object.values(jev).some(Boolean) ? { ...jev, model: text("jevModel") } : undefined,
    problems: [
      ...(isStartable
        ? []
        : [
            "The option startMode is ignored: it takes off, builtin, nobodywho or haiku. Jev is chosen for each session.",
          ]),
      ...(profile || profileWord === "AUTO"
        ? []
        : ["The option profile is ignored: it takes auto, SONNET_LED or OPUS_LED."]),
    ],
  };
}
