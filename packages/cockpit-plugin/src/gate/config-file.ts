import { openSettings, type Settings } from "@evenhand/gate-policy";
import type { Place } from "../host/place.ts";
import { projectVariables } from "../host/ways-out.ts";

const PLACES_THE_FILE = /^(?:HOME|USERPROFILE|CLAUDE_CONFIG_DIR)$/i;

/** The host reads a file only by waiting, and the gate cannot wait. So `settings` sees the text as last read. */
export interface ConfigFile {
  readonly settings: Settings;
  /** Never rejects. */
  reread(): Promise<void>;
  /** The project's variables for which the file is passed over: it would be the project's own. */
  ignoredVariables(): Promise<string[]>;
}

export async function openConfigFile(
  place: Place,
  options: Readonly<Record<string, unknown>>,
): Promise<ConfigFile> {
  const path = `${await place.host.configFolder()}/jev-gate.json`;
  let file: { text?: string; error?: unknown } = {};
  let ignoring: Promise<string[]> | undefined;

  function ignoredVariables(): Promise<string[]> {
    ignoring ??= projectVariables(place.host).then((names) =>
      names.filter((name) => PLACES_THE_FILE.test(name)),
    );
    return ignoring;
  }

  async function reread(): Promise<void> {
    try {
      const text = await place.host.read(path);
      file = (await ignoredVariables()).length > 0 ? {} : { text };
    } catch (error) {
      file = /ENOENT|ENOTDIR/.test(String(error)) ? {} : { error };
    }
  }

  function readText(): string | undefined {
    if (file.error) throw file.error;
    return file.text;
  }

  async function write(text: string): Promise<void> {
    const names = await ignoredVariables();
    if (names.length > 0) throw new Error(`the project's settings set ${names.join(", ")}.`);
    await place.host.write(path, text);
    file = { text };
  }

  await reread();
  return { settings: openSettings({ path, options, readText, write }), reread, ignoredVariables };
}
