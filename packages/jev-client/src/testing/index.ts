export type { PickLabel, ShownQuestion } from "./answer-prompt.ts";
export { answerChatRequest, answerHostPrompt } from "./answer-prompt.ts";
export type { Fault, ReceivedRequest, Script, ScriptedAnswer } from "./play-script.ts";
export type { ReceivedImage, ReceivedQuestion } from "./read-request.ts";
export type { JevServer, JevServerOptions, Respond } from "./server.ts";
export { startJevServer } from "./server.ts";
