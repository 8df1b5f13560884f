export { askEach } from "./ask-each.ts";
export type { BatchOptions, BatchResult, Progress } from "./options.ts";
export type { LabelledAnswer, Threshold } from "./pick-threshold.ts";
export { pickThreshold } from "./pick-threshold.ts";
