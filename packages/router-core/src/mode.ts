export const MODES = ["off", "builtin", "nobodywho", "jev", "haiku"] as const;
export type Mode = (typeof MODES)[number];

const ALIASES = new Map<string, Mode>([
  ["none", "off"],
  ["deterministic", "off"],
  ["nwho", "nobodywho"],
  ["local", "nobodywho"],
]);

export function parseMode(word: string): Mode | undefined {
  const name = word.trim().toLowerCase();
  return MODES.find((mode) => mode === name) ?? ALIASES.get(name);
}
