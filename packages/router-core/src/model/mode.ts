/** Every mode. Each but `off` names a reader. */
export const MODES = ["off", "builtin", "nobodywho", "jev", "haiku"] as const;
/** Whether the router is on, and with which reader. */
export type Mode = (typeof MODES)[number];

const ALIASES = new Map<string, Mode>([
  ["none", "off"],
  ["deterministic", "off"],
  ["host", "haiku"],
  ["nwho", "nobodywho"],
  ["local", "nobodywho"],
]);

/** The mode that a word or one of its aliases names, in any case. */
export function parseMode(word: string): Mode | undefined {
  const name = word.trim().toLowerCase();
  return MODES.find((mode) => mode === name) ?? ALIASES.get(name);
}
