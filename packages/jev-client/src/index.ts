export type {
  Answer,
  AnswerTo,
  AskResult,
  BoolAnswer,
  BothOrdersAnswer,
  ChoiceAnswer,
  Model,
  ScoreAnswer,
  Usage,
} from "./answers.ts";
export type { AskRequest, CallOptions, JevClient } from "./client.ts";
export type { Clock } from "./clock.ts";
export { createJevClient } from "./entries/neutral.ts";
export type { JevErrorCode } from "./jev-error.ts";
export { isJevError, JevError } from "./jev-error.ts";
export type { Provider, ProviderName } from "./providers.ts";
export { PROVIDER_NAMES, PROVIDERS } from "./providers.ts";
export type {
  BoolQuestion,
  BothOrdersQuestion,
  ChoiceQuestion,
  Content,
  Option,
  Question,
  Questions,
  ScoreQuestion,
} from "./questions.ts";
export { bool, bothOrders, choice, score } from "./questions.ts";
export type { JevClientOptions } from "./settings.ts";
export { providerFor } from "./settings.ts";
export { createFetchTransport } from "./transport/fetch-transport.ts";
export type { HttpRequest, HttpResponse, Transport } from "./transport/transport.ts";
