import {
  type ConfigStore,
  DEFAULT_CONFIG,
  damagedConfig,
  type LoadedConfig,
  readConfig,
} from "@evenhand/gate-policy";
import { digest } from "@evenhand/ledger";
import { projectVariables } from "../host/ways-out.ts";
import type { Entered, Job } from "./job.ts";
import { asOptions, asSettings, defaultsIn, loadOver, type Options, settingsIn } from "./options.ts";

const PLACES_THE_FILE = /^(?:HOME|USERPROFILE|CLAUDE_CONFIG_DIR)$/i;

/** Settings that last for one conversation. */
export interface Choices {
  /** A digest of the settings that these were chosen over. Once those change, these are void. */
  readonly over: string;
  readonly isUnattended: boolean;
  readonly options: Options;
}

/** The plugin's options, under the person's config file, under what a headless run chose. */
export interface Settings {
  readonly path: string;
  /** The project's variables for which the file is passed over: it would be the project's own. */
  readonly ignoredVariables: readonly string[];
  loaded: LoadedConfig;
  choices?: Choices | undefined;
  reread(): Promise<void>;
  /** An agent can start a headless run, so what it saves stays in that conversation. */
  store(isUnattended: boolean): ConfigStore;
}

/** `resumed` is what the conversation's rows hold. */
export async function openSettings(
  job: Entered<Job & { choices?: Choices | undefined }>,
  resumed: Promise<Choices | undefined>,
): Promise<Settings> {
  const { options, place } = job;
  const [folder, variables] = await Promise.all([job.calls.configFolder(), projectVariables(place.host)]);
  const path = `${folder}/jev-gate.json`;
  const ignoredVariables = variables.filter((name) => PLACES_THE_FILE.test(name));
  let text: string | undefined;
  let isUnreadable = false;
  const over = (): string => digest(JSON.stringify(settingsIn(options)) + (text ?? ""));

  /** The file, unless the conversation's choices stand in for all of it but its rules. */
  function chosenText(): string | undefined {
    const { choices } = settings;
    if (!choices || choices.over !== over()) return text;
    return JSON.stringify({ rules: loadOver(options, text).config.rules, ...asSettings(choices.options) });
  }

  function apply(): void {
    settings.loaded = isUnreadable
      ? damagedConfig(`${path} cannot be read`)
      : loadOver(options, chosenText());
  }

  async function read(): Promise<void> {
    if (ignoredVariables.length > 0) return;
    [text, isUnreadable] = await job.calls.read(path).then(
      (found) => [found, false] as const,
      (error) => [undefined, !/ENOENT|ENOTDIR/.test(String(error))] as const,
    );
  }

  async function save(saved: string, expected: string | undefined, isUnattended: boolean): Promise<void> {
    await read();
    if (chosenText() !== expected || isUnreadable)
      throw new Error("the config changed, or cannot be read; try again");
    if (isUnattended) {
      // The choices would hide the damage, and with it the file's rules.
      if (text !== undefined && loadOver(options, text).problem)
        throw new Error("a headless run cannot mend the config.");
      const { config } = readConfig(saved, defaultsIn(options));
      settings.choices = { over: over(), isUnattended, options: asOptions(config) };
    } else {
      if (ignoredVariables.length > 0)
        throw new Error(`the project's settings set ${ignoredVariables.join(", ")}.`);
      await job.calls.write(path, saved);
      text = saved;
    }
    apply();
  }

  const settings: Settings = {
    path,
    ignoredVariables,
    loaded: { config: DEFAULT_CONFIG },
    reread: () => read().then(apply),
    store: (isUnattended) => ({
      path: isUnattended ? `${path}; a change in a headless run holds for this conversation only` : path,
      defaults: defaultsIn(options),
      readText: chosenText,
      save: (saved, expected) => save(saved, expected, isUnattended),
    }),
  };
  const [choices] = await Promise.all([resumed, read()]);
  if (!(choices?.isUnattended && place.isInteractive)) settings.choices = choices;
  apply();
  return settings;
}
