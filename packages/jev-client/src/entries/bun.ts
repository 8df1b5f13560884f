import { createFetchTransport } from "../http/fetch-transport.ts";
import type { JudgeSettings, OpenJudge } from "../judges/judge.ts";
import { judgeWith } from "../judges/open-judge.ts";
import type { JevClient } from "../system-one/client.ts";
import { withEnvironment } from "../system-one/environment.ts";
import type { ClientOptions } from "../system-one/settings.ts";
import { createJevClient as createNeutralClient } from "./neutral.ts";

// The main entry under the `bun` condition. Bun swaps undici for a stand-in, and its own `fetch` keeps connections.
export * from "../index.ts";

export function createJevClient(options: ClientOptions = {}): JevClient {
  return createNeutralClient(withEnvironment(options, process.env));
}

export function openJudge(settings: JudgeSettings = {}): OpenJudge {
  return judgeWith(settings, { env: process.env, createTransport: createFetchTransport });
}
