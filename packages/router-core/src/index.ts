export type { Clock } from "@evenhand/jev-client/timing";
export type { Activity, ToolResult } from "./activity/activity.ts";
export { activityOf } from "./activity/activity.ts";
export type { Opinion, Verdict } from "./advice/adjudicate.ts";
export { adjudicate } from "./advice/adjudicate.ts";
export type { Advice } from "./advice/advice.ts";
export type { Assessment, Skip } from "./advice/assess.ts";
export { assess } from "./advice/assess.ts";
export type { Decision } from "./advice/decide.ts";
export type { RouteOptions } from "./advice/route-prompt.ts";
export { advise, previewOutbound, routePrompt } from "./advice/route-prompt.ts";
export type { Hint, Signal } from "./advice/signals.ts";
export type { RouterSession, SessionEffect } from "./basic-session.ts";
export { createSession, transition } from "./basic-session.ts";
export { explainRecord } from "./commands/explain-record.ts";
export { COMMAND_USAGE } from "./commands/run-command.ts";
export type { Parts, Ruling, Situation, Speech } from "./deprecated.ts";
export { CLAUDE_CODE } from "./hosts/claude-code.ts";
export { DEFAULT_HOST } from "./hosts/default-host.ts";
export type { HostProfile, HostWording, ToolUse, Wrappers } from "./hosts/host-profile.ts";
export { NEUTRAL_HOST } from "./hosts/neutral.ts";
export { OMP } from "./hosts/omp.ts";
export type { Ground } from "./model/ground.ts";
export type { Mode } from "./model/mode.ts";
export { MODES, parseMode } from "./model/mode.ts";
export type { Profile, PromptContext } from "./model/prompt-context.ts";
export { isHighEffort, profileOfModel } from "./model/prompt-context.ts";
export type { Reason } from "./model/reasons.ts";
export { EXPLANATIONS } from "./model/reasons.ts";
export type { Feature, Route } from "./model/route.ts";
export { FEATURES, ROUTES, routeOfFeatures } from "./model/route.ts";
export type { RuleMatch, RuleResult } from "./prompt/apply-rules.ts";
export type { Outbound } from "./prompt/outbound.ts";
export type { SplitPrompt } from "./prompt/own-words.ts";
export type { Cut, MessageKind } from "./prompt/take-in.ts";
export { MAX_PROMPT_BYTES } from "./prompt/take-in.ts";
export { remedyFor } from "./readers/remedy.ts";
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
  Subject,
  Usage,
} from "./reading/reader.ts";
export type { FeatureReading, Reading } from "./reading/reading.ts";
export { unavailableReader } from "./reading/unavailable-reader.ts";
export type { Router, RouterOptions } from "./session/create-router.ts";
export { createRouter } from "./session/create-router.ts";
export type { RouterSession as FullSession, SessionOptions } from "./session/create-session.ts";
export { createSession as openSession } from "./session/create-session.ts";
export type { Refusal, SessionEffect as RouterEffect, SessionEvent } from "./session/events.ts";
export type { Prompt } from "./session/follow.ts";
export type { SavedSession } from "./session/history.ts";
export type { HistoryRow } from "./session/history-rows.ts";
export type { AnswerRecord, ObservationRecord } from "./session/observation.ts";
export { answerRecord, observationRecord } from "./session/observation.ts";
export type { Action, Offer, OfferAnswer, StandingChoice, Topic } from "./session/offer.ts";
export type { OfferView } from "./session/offer-wording.ts";
export type { Dialog, RouterPorts } from "./session/ports.ts";
export type { Preferences } from "./session/preferences.ts";
export type { ReaderHealth } from "./session/reader-health.ts";
export { labelOf } from "./session/reader-health.ts";
export type { RouterRecord } from "./session/record.ts";
export { routerRecord } from "./session/record.ts";
export { heldGrounds } from "./session/review.ts";
export type { Sender } from "./session/sender.ts";
export type { OptionsSource, RouterSettings } from "./session/settings.ts";
export { readRouterSettings } from "./session/settings.ts";
export type { SessionState, Tally } from "./session/state.ts";
export { INITIAL_STATE } from "./session/state.ts";
