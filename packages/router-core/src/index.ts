export type { Clock } from "@evenhand/jev-client/timing";
export type { Verdict } from "./decide/adjudicate.ts";
export { adjudicate } from "./decide/adjudicate.ts";
export type { Assessment, Skip } from "./decide/assess.ts";
export { assess } from "./decide/assess.ts";
export type { Decision } from "./decide/decide.ts";
export type { Reason } from "./decide/reasons.ts";
export { EXPLANATIONS } from "./decide/reasons.ts";
export type { Speech } from "./decide/speech.ts";
export { explainRecord } from "./explain-record.ts";
export type { Outbound } from "./intake/outbound.ts";
export type { Parts } from "./intake/own-words.ts";
export type { Cut, MessageKind } from "./intake/take-in.ts";
export { MAX_PROMPT_BYTES } from "./intake/take-in.ts";
export type { Mode } from "./mode.ts";
export { MODES, parseMode } from "./mode.ts";
export type { Probe } from "./reading/probe.ts";
export type {
  Answer,
  Choice,
  Classification,
  Classifier,
  OptionReader,
  Question,
  Reader,
  ReaderRequest,
  Reply,
  Usage,
} from "./reading/reader.ts";
export type { FeatureReading, Reading } from "./reading/reading.ts";
export { remedyFor } from "./reading/remedy.ts";
export { unavailableReader } from "./reading/unavailable-reader.ts";
export type { RouterRecord } from "./record.ts";
export { routerRecord } from "./record.ts";
export type { Feature, Route } from "./route.ts";
export { FEATURES, ROUTES, routeOfFeatures } from "./route.ts";
export type { RouteOptions } from "./route-prompt.ts";
export { previewOutbound, routePrompt } from "./route-prompt.ts";
export type { RuleMatch, Ruling } from "./rules/apply-rules.ts";
export type { Ground } from "./rules/ground.ts";
export type { RouterSession, SessionOptions } from "./session/create-session.ts";
export { createSession } from "./session/create-session.ts";
export { labelOf } from "./session/link.ts";
export { heldGrounds } from "./session/review.ts";
export type { Refusal, SessionEffect, SessionEvent, SessionState, Tally } from "./session/state.ts";
export { INITIAL_STATE } from "./session/state.ts";
export { transition } from "./session/transition.ts";
export type { Profile, Situation } from "./situation.ts";
export { isHighEffort, profileOfModel } from "./situation.ts";
