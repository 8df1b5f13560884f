import { createNodeTransport } from "../http/node-transport.ts";
import type { JudgeSettings, OpenJudge } from "../judges/judge.ts";
import { judgeWith } from "../judges/open-judge.ts";
import { clientWith, type JevClient } from "../system-one/client.ts";
import { withEnvironment } from "../system-one/environment.ts";
import { type ClientOptions, resolveSettings } from "../system-one/settings.ts";

// The main entry under the `node` condition: the index's names, with these factories in place of the neutral ones.
export * from "../index.ts";

export function createJevClient(options: ClientOptions = {}): JevClient {
  return clientWith(resolveSettings(withEnvironment(options, process.env), createNodeTransport));
}

export function openJudge(settings: JudgeSettings = {}): OpenJudge {
  return judgeWith(settings, { env: process.env, createTransport: createNodeTransport });
}
