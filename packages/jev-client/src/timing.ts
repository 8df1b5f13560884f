export type { Clock, Deadline } from "./http/deadline.ts";
export { systemClock, withDeadline } from "./http/deadline.ts";
export type { Health } from "./judges/outages.ts";
export { afterFailure, HEALTHY, isPaused } from "./judges/outages.ts";
