import { createNodeTransport } from "../http/node-transport.ts";
import type * as neutral from "../index.ts";
import { judgeWith } from "../judges/open-judge.ts";
import { clientWith } from "../system-one/client.ts";
import { withEnvironment } from "../system-one/environment.ts";

// The main entry under the `node` condition: the index's names, with these factories in place of the neutral ones.
export * from "../index.ts";

const NODE = { createTransport: createNodeTransport, withEnvironment };
export const createJevClient: typeof neutral.createJevClient = (options = {}) => clientWith(options, NODE);
export const openJudge: typeof neutral.openJudge = (settings = {}) => judgeWith(settings, NODE);
