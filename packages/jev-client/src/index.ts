export { createJevClient, openJudge } from "./entries/neutral.ts";
export type { Clock } from "./http/deadline.ts";
export type { Blame, JevErrorCode, ProxyFault, Usage } from "./http/jev-error.ts";
export { isJevError, JevError } from "./http/jev-error.ts";
export type { CallOptions } from "./http/queue.ts";
export type { HttpRequest, HttpResponse, Transport } from "./http/transport.ts";
export { explainFailure } from "./judges/explain-failure.ts";
export type {
  Completion,
  CompletionRequest,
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
export type { AskRequest, JevClient } from "./system-one/client.ts";
export type { ImageContent } from "./system-one/images.ts";
export { image, withImages } from "./system-one/images.ts";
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
export type { ClientOptions, Logger } from "./system-one/settings.ts";
