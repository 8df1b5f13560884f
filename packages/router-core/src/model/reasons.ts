/** Every reason for which the router speaks or stays silent, with the sentence that explains it. */
export const EXPLANATIONS = {
  rules: "Strong wording or a failing check settled the task, so no reader was asked.",
  reader: "The rules left the task open, and the reader affirmed a feature.",
  asked: "The person asked for Opus.",
  command: "A command is not a task.",
  machine: "A tool injected this message; the person did not write it.",
  empty: "The message is empty.",
  "too-large": "The prompt is over the limit of 2 MB, so it passed unrouted.",
  "follow-up": "The message continues the task before it.",
  "plan-open": "A plan is open, so the message continues its task.",
  "too-short": "The message is too short to start a task.",
  "no-reader": "No rule matched and there is no reader, so there is no opinion.",
  withheld: "The prompt holds something shaped like a credential, so the reader was not shown it.",
  filtered: "The word model saw no chance of a feature or a complaint, so the reader was not asked.",
  paused: "The reader is paused after three failures in a row.",
  late: "The reading came when the turn had no request left, so it was dropped.",
  "reader-failed": "The reader gave no usable answer, so the rules decide.",
  "wrong-provider": "Another provider answered, so the reading was discarded.",
  "orders-disagree": "The answers changed with the order of the options, so the reading was discarded.",
  "affirms-too-much": "The reader affirmed nearly everything, so the reading was discarded.",
  unsure: "The reader affirmed nothing and was unsure of a feature, so there is no opinion.",
  "no-feature": "The reader found no feature that calls for advice.",
  "effort-already-high": "The effort is already high, or the model has no such setting.",
  "opus-is-main": "Opus is already the main model.",
  muted: "The person muted this route, chose never to be offered it, or said not to use subagents.",
  "already-said": "The same notice was already shown in this task.",
  "internal-error": "The router itself failed, and the prompt passed untouched.",
} as const;

/** Why the router spoke or stayed silent. */
export type Reason = keyof typeof EXPLANATIONS;
