export type { ToolResult } from "./activity/activity.ts";
export type { RouteOptions } from "./advice/advise.ts";
export { advise, previewOutbound } from "./advice/advise.ts";
export type { Decision } from "./advice/decide.ts";
export { CLAUDE_CODE } from "./hosts/claude-code.ts";
export type { HostProfile } from "./hosts/host-profile.ts";
export { NEUTRAL_HOST } from "./hosts/neutral.ts";
export { OMP } from "./hosts/omp.ts";
export type { Mode } from "./model/mode.ts";
export type { Reason } from "./model/reasons.ts";
export { EXPLANATIONS } from "./model/reasons.ts";
export type { Feature, Route } from "./model/route.ts";
export type { DefinedRouter, Routed, RouterDefinition } from "./reading/define-router.ts";
export { defineRouter } from "./reading/define-router.ts";
export type {
  Classification,
  Classifier,
  OptionReader,
  Question,
  Reader,
  Subject,
} from "./reading/reader.ts";
export type { Reading } from "./reading/reading.ts";
export type { OfferAnswer, Preferences } from "./router/choices.ts";
export { explainRecord } from "./router/commands/explain.ts";
export { completeRouterCommand } from "./router/commands/help.ts";
export type { RouterOptions } from "./router/create-router.ts";
export { createRouter } from "./router/create-router.ts";
export type { HistoryRow } from "./router/history.ts";
export type { Dialog, Prompt, Router, RouterPorts } from "./router/interface.ts";
export type { AnswerRecord, ObservationRecord, RouterRecord } from "./router/record-formats.ts";
export { answerRecord, observationRecord, routerRecord } from "./router/record-formats.ts";
export type { RouterSettings, Sender } from "./router/settings.ts";
export { readRouterSettings } from "./router/settings.ts";
export type { OfferView } from "./router/wording.ts";
