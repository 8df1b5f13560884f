export type { Clock } from "@evenhand/jev-client/timing";
export type { Activity, ToolResult } from "./activity/activity.ts";
export { activityOf } from "./activity/activity.ts";
export type { Opinion, Verdict } from "./advice/adjudicate.ts";
export { adjudicate } from "./advice/adjudicate.ts";
export type { Advice } from "./advice/advice.ts";
export type { RouteOptions } from "./advice/advise.ts";
export { advise, previewOutbound } from "./advice/advise.ts";
export type { Assessment, Skip } from "./advice/assess.ts";
export { assess } from "./advice/assess.ts";
export type { Decision } from "./advice/decide.ts";
export { routePrompt } from "./advice/route-prompt.ts";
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
export type { DefinedRouter, Routed, RouterDefinition } from "./reading/define-router.ts";
export { defineRouter } from "./reading/define-router.ts";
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
export type { OfferAnswer, Preferences } from "./router/choices.ts";
export { explainRecord } from "./router/commands/explain-record.ts";
export type { RouterOptions } from "./router/create-router.ts";
export { createRouter } from "./router/create-router.ts";
export type { HistoryRow } from "./router/history.ts";
export type { Dialog, Prompt, Router, RouterPorts } from "./router/interface.ts";
export type { AnswerRecord, ObservationRecord, RouterRecord } from "./router/record-formats.ts";
export { answerRecord, observationRecord, routerRecord } from "./router/record-formats.ts";
export type { RouterSettings, Sender } from "./router/settings.ts";
export { readRouterSettings } from "./router/settings.ts";
export type { OfferView } from "./router/wording.ts";
