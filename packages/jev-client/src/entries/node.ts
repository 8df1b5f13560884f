import { createNodeTransport } from "../http/node-transport.ts";
import type * as neutral from "../index.ts";
import { judgeWith } from "../judges/open-judge.ts";
import { clientWith } from "../system-one/client.ts";

// The main entry under the `node` condition: the index's names, with these factories in place of the neutral ones.
export * from "../index.ts";

const platform = () => ({ env: process.env, createTransport: createNodeTransport });
export const createJevClient: typeof neutral.createJevClient = (options = {}) =>
  clientWith(options, platform());
export const openJudge: typeof neutral.openJudge = (settings = {}) => judgeWith(settings, platform());
