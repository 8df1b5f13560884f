export type { ReceivedQuestion } from "./read-request.ts";
export type { Fault, JevServer, JevServerOptions, ReceivedRequest, Respond, Script } from "./server.ts";
export { startJevServer } from "./server.ts";
export type { ScriptedAnswer } from "./write-answer.ts";
