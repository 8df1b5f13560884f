export type { Clock } from "./http/clock.ts";
export { systemClock } from "./http/clock.ts";
export type { Deadline } from "./http/deadline.ts";
export { withDeadline } from "./http/deadline.ts";
export type { Health } from "./judges/health.ts";
export { afterFailure, HEALTHY, isPaused } from "./judges/health.ts";
