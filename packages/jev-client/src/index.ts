export { createJevClient, openJudge } from "./entries/neutral.ts";
export type { Clock } from "./http/clock.ts";
export { createFetchTransport } from "./http/fetch-transport.ts";
export type { Blame, JevErrorCode, ProxyFault, Usage } from "./http/jev-error.ts";
export { isJevError, JevError } from "./http/jev-error.ts";
export type { HttpRequest, HttpResponse, Transport } from "./http/transport.ts";
export type { Completion, CompletionRequest } from "./judges/completion.ts";
export { explainFailure } from "./judges/explain-failure.ts";
export type {
  Judge,
  JudgedAnswer,
  JudgeHealth,
  JudgeRequest,
  JudgeResult,
  JudgeSettings,
  OpenJudge,
} from "./judges/judge.ts";
export type {
  Answer,
  AnswerTo,
  AskResult,
  BoolAnswer,
  BothOrdersAnswer,
  Box,
  BoxAnswer,
  ChoiceAnswer,
  LocateResult,
  Model,
  Orders,
  ScoreAnswer,
} from "./system-one/answers.ts";
export type {
  AskRequest,
  CallOptions,
  JevClient,
  LocateRequest,
} from "./system-one/client.ts";
export type { ImageContent } from "./system-one/images.ts";
export { image, withImages } from "./system-one/images.ts";
export type { Logger } from "./system-one/logger.ts";
export type { Provider, ProviderName } from "./system-one/providers.ts";
export { PROVIDER_NAMES } from "./system-one/providers.ts";
export type {
  BoolQuestion,
  BothOrders,
  BoxQuestion,
  BoxQuestions,
  ChoiceQuestion,
  Content,
  Option,
  Question,
  Questions,
  ScoreQuestion,
} from "./system-one/questions.ts";
export { bool, bothOrders, box, choice, score } from "./system-one/questions.ts";
export type { ClientOptions } from "./system-one/settings.ts";
