// A host's settings in layers: its own defaults or options, under the person's file, under one conversation's choices.
import { digest } from "@evenhand/ledger";
import type { Fields } from "../model/tool-call.ts";
import type { Rule } from "../rules/rule.ts";
import { CONFIG_RULE, damagedConfig, type LoadedConfig, readConfig } from "./config.ts";
import { asOptions, asSettings, readOptions } from "./options.ts";

/** Where the gate's config is kept. */
export interface ConfigStore {
  /** Shown to the person. */
  readonly path: string;
  /** The host's own values for the keys that the config leaves out, as `readConfig` takes them. */
  readonly defaults?: Fields | undefined;
  /** Undefined if there is no config. Throws if it cannot be read. */
  readText(): string | undefined;
  /** Throws, with a message for the person, if it no longer holds `expected`. */
  save(text: string, expected: string | undefined): unknown;
}

/** Settings that last for one conversation. Store them with it. */
export interface Choices {
  /** A digest of the settings that these were chosen over. Once those change, these are void. */
  readonly over: string;
  readonly isUnattended: boolean;
  readonly options: Fields;
}

/** What `openSettings` takes. */
export interface SettingsSource extends Omit<ConfigStore, "save"> {
  write(text: string): unknown;
  /** A plugin's flat options, in place of `defaults`. */
  readonly options?: Fields;
}

/** A config file, as the gate's ports and its command need it. */
export interface Settings extends ConfigStore {
  /** For `loadConfig`. Never throws, and parses a text only once. */
  load(): LoadedConfig;
  /** For `openGate`. An agent's change to the file must ask, or one edit would switch the gate off. */
  readonly rules: readonly Rule[];
  /** The key among the options, if it is for this address. */
  keyFor(url: string | undefined): string | undefined;
  /** For a command that no person has typed. An agent can start a headless run, so this saves only to `choices`. */
  readonly unattended: ConfigStore;
  choices?: Choices | undefined;
}

/** The settings in a host's config file. It reads nothing yet. */
export function openSettings(source: SettingsSource): Settings {
  const { path } = source;
  const options = source.options && readOptions(source.options);
  const defaults = options?.defaults ?? source.defaults;
  const parse = (text: string | undefined): LoadedConfig =>
    options?.loadOver(text) ?? readConfig(text, defaults);
  const over = (text = ""): string => digest(JSON.stringify(options?.settings) + text);
  let last: { text: string | undefined; choices: Choices | undefined; loaded: LoadedConfig } | undefined;

  /** The file, unless the conversation's choices stand in for all of it but its rules. */
  function chosenText(): string | undefined {
    const [text, { choices }] = [source.readText(), settings];
    if (!choices || choices.over !== over(text)) return text;
    return JSON.stringify({ rules: parse(text).config.rules, ...asSettings(choices.options) });
  }

  function load(): LoadedConfig {
    try {
      const [text, { choices }] = [source.readText(), settings];
      if (!last || text !== last.text || choices !== last.choices)
        last = { text, choices, loaded: parse(chosenText()) };
      return last.loaded;
    } catch (error) {
      return damagedConfig(`it cannot be read (${/\bE[A-Z]+\b/.exec(String(error)) ?? "unknown cause"})`);
    }
  }

  function choose(saved: string): void {
    const text = source.readText();
    // The choices would hide the damage, and with it the file's rules.
    if (text !== undefined && parse(text).problem) throw new Error("a headless run cannot mend the config.");
    settings.choices = {
      over: over(text),
      isUnattended: true,
      options: asOptions({ ...readConfig(saved, defaults).config }),
    };
  }

  const storeAt = (shown: string, write: (text: string) => unknown): ConfigStore => ({
    path: shown,
    defaults,
    readText: chosenText,
    save(text, expected) {
      if (chosenText() !== expected) throw new Error("the config changed while you were choosing; try again");
      return write(text);
    },
  });

  const settings: Settings = {
    ...storeAt(path, source.write),
    unattended: storeAt(`${path}; a change in a headless run holds for this conversation only`, choose),
    load,
    // A `?` stands for a sign that a pattern would take for its own.
    rules: [{ name: CONFIG_RULE, paths: [path.replaceAll("\\", "/").replace(/[{}[\](),*$|]/g, "?")] }],
    keyFor: (url) => options?.keyFor(url),
  };
  return settings;
}
