const MODES = {
  off: "nothing is read, tracked or said",
  builtin: "a small model in the plugin",
  host: "OMP's @smol model",
  nobodywho: "your local `decision` program",
  jev: "TypeSafe Jev",
};
const MUTABLE = {
  scout: "advice to send a scout",
  delegate: "advice to share out the work",
  effort: "offers of a higher thinking level",
  architect: "offers of a review",
  stuck: "the hint on a stuck task",
  complaint: "the hint when you say that a change does not work",
};
const CHOICES = { ask: "offer it each time", always: "take it without asking", never: "do not offer it" };

/** What may come next, by the words so far. */
const NEXT = new Map<string, Readonly<Record<string, string>>>([
  [
    "",
    {
      on: "turn the router on",
      off: "turn it off",
      router: "choose its reader",
      why: "what it said in this task, and why",
      ledger: "its latest records",
      auto: "raise the thinking level by itself",
      offers: "your standing choices",
      mute: "silence a route or a hint",
      unmute: "undo that",
      waive: "clear an owed review",
      status: "the mode, the counts and your choices",
      help: "the commands",
      version: "the plugin's version",
    },
  ],
  ["router ", MODES],
  ["auto ", { off: "offer it each time" }],
  ["mute ", MUTABLE],
  ["unmute ", MUTABLE],
  [
    "offers ",
    {
      effort: "on a hard bug or a complaint",
      review: "for security, design or a release",
      stuck: "when stuck",
    },
  ],
  ["offers effort ", CHOICES],
  ["offers review ", CHOICES],
  ["offers stuck ", { ...CHOICES, always: "always think harder", review: "always get a review" }],
]);

export function completeCommand(prefix: string): object[] | null {
  const before = prefix.slice(0, prefix.lastIndexOf(" ") + 1);
  const items = Object.entries(NEXT.get(before) ?? {})
    .map(([label, description]) => ({ value: before + label, label, description }))
    .filter(({ value }) => value.startsWith(prefix));
  // While a list is open, Enter picks from it and does not send the command.
  return items.length > 0 && items.every(({ value }) => value !== prefix) ? items : null;
}
