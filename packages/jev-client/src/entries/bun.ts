import type * as neutral from "../index.ts";
import { judgeWith } from "../judges/open-judge.ts";
import { clientWith } from "../system-one/client.ts";
import { withEnvironment } from "../system-one/environment.ts";
import { NEUTRAL } from "../system-one/settings.ts";

// The main entry under the `bun` condition. Bun swaps undici for a stand-in, and its own `fetch` keeps connections.
export * from "../index.ts";

const BUN = { ...NEUTRAL, withEnvironment };
export const createJevClient: typeof neutral.createJevClient = (options = {}) => clientWith(options, BUN);
export const openJudge: typeof neutral.openJudge = (settings = {}) => judgeWith(settings, BUN);
