export type { Clock } from "./clock.ts";
export { systemClock } from "./clock.ts";
export type { Health } from "./health.ts";
export { afterFailure, HEALTHY, isPaused } from "./health.ts";
