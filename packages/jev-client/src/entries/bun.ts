import { createFetchTransport } from "../http/fetch-transport.ts";
import type * as neutral from "../index.ts";
import { judgeWith } from "../judges/open-judge.ts";
import { clientWith } from "../system-one/client.ts";

// The main entry under the `bun` condition. Bun swaps undici for a stand-in, and its own `fetch` keeps connections.
export * from "../index.ts";

const platform = () => ({ env: process.env, createTransport: createFetchTransport });
export const createJevClient: typeof neutral.createJevClient = (options = {}) =>
  clientWith(options, platform());
export const openJudge: typeof neutral.openJudge = (settings = {}) => judgeWith(settings, platform());
