import { createFetchTransport } from "../http/fetch-transport.ts";
import type { JudgeSettings, OpenJudge } from "../judges/judge.ts";
import { judgeWith } from "../judges/open-judge.ts";
import { clientWith, type JevClient } from "../system-one/client.ts";
import { type ClientOptions, resolveSettings } from "../system-one/settings.ts";

/** Checks the options and connects to nothing. Make one client and keep it: it holds the connections and the queue. */
export function createJevClient(options: ClientOptions = {}): JevClient {
  return clientWith(resolveSettings(options, createFetchTransport));
}

/** A judge of any kind, with both orders, one deadline and a pause in an outage. It never throws: bad settings fail each request. */
export function openJudge(settings: JudgeSettings = {}): OpenJudge {
  return judgeWith(settings);
}
