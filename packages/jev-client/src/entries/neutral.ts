import type { JudgeSettings, OpenJudge } from "../judges/judge.ts";
import { judgeWith } from "../judges/open-judge.ts";
import { clientWith, type JevClient } from "../system-one/client.ts";
import { type ClientOptions, NEUTRAL } from "../system-one/settings.ts";

/** Checks the options and connects to nothing. Make one client and keep it: it holds the connections and the queue. */
export const createJevClient = (options: ClientOptions = {}): JevClient => clientWith(options, NEUTRAL);

/** A judge of any kind, with both orders, one deadline and a pause in an outage. It never throws: bad settings fail each request. */
export const openJudge = (settings: JudgeSettings = {}): OpenJudge => judgeWith(settings, NEUTRAL);
