import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const hostBin = (host) => join(ROOT, "e2e/hosts", host, "node_modules/.bin");

export function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
}

/** A fresh HOME and project, and an environment with nothing of the caller's. `defer` runs at `close`, last first. */
export function createSandbox(...bins) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "evenhand-e2e-")));
  const [home, project, tmp] = ["home", "project", "tmp"].map((name) => join(root, name));
  for (const folder of [home, project, tmp]) mkdirSync(folder);
  const PATH = [join(root, "bin"), ...bins, dirname(process.execPath), "/usr/bin", "/bin"].join(":");
  const deferred = [];
  return {
    root,
    home,
    project,
    env: { PATH, HOME: home, TMPDIR: tmp, TERM: "xterm-256color", LANG: "C.UTF-8", DO_NOT_TRACK: "1" },
    has: (name) => existsSync(join(project, name)),
    defer: (work) => deferred.unshift(work),
    async close() {
      for (const work of deferred) await work();
      rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

/** Serves `handle(request, body, response)` on loopback until the sandbox closes. */
export async function serve(sandbox, handle) {
  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => undefined);
    if (body) await handle(request, body, response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  sandbox.defer(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

export async function until(find, describe = () => "", timeoutMs = 60_000) {
  for (const start = Date.now(); Date.now() - start < timeoutMs; await sleep(25)) {
    const found = await find();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${find}\n${describe()}`);
}

/**
 * A scripted step of the main model, for a prompt that the host's small model reads in the background. The small one
 * answers only after the main one has been asked, and the main one only after it has answered in both orders.
 */
export function afterReading(model, calls) {
  const { promise, resolve } = Promise.withResolvers();
  let answered = 0;
  model.beforeJudging = async (prompt) => {
    // The gate's preflight comes before the main model is asked.
    if (prompt.includes("compare_options")) return;
    await promise;
    answered++;
  };
  return async () => {
    resolve();
    await until(() => answered >= 2);
    return calls;
  };
}
