import { execFile, spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { createSandbox, hostBin, put, serve } from "../support/sandbox.ts";

const say = (text) => ({ type: "message", role: "assistant", content: [{ type: "output_text", text }] });
export const run = (cmd) => ({
  type: "function_call",
  name: "exec_command",
  arguments: JSON.stringify({ cmd }),
});
export const addFile = (path, line) =>
  run(`apply_patch <<'END'\n*** Begin Patch\n*** Add File: ${path}\n+${line}\n*** End Patch\nEND`);

/** Codex skips a hook in silence until the person trusts it. This records that trust in its config. */
async function trustHooks({ env, project }, config) {
  const server = spawn("codex", ["app-server"], { env, cwd: project, stdio: ["pipe", "pipe", "ignore"] });
  const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } });
  send({ id: 2, method: "hooks/list", params: { cwds: [project] } });
  for await (const line of createInterface(server.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id !== 2) continue;
    for (const { key, currentHash } of result.data[0].hooks)
      appendFileSync(config, `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`);
    server.stdin.end();
  }
}

/** The real Codex with these hooks, and a scripted model on loopback. */
export async function aCodex(hooks) {
  const sandbox = createSandbox(hostBin("codex"));
  onTestFinished(sandbox.close);
  const [requests, script] = [[], []];
  const url = await serve(sandbox, (request, body, response) => {
    if (!request.url.endsWith("/responses")) return response.writeHead(404).end();
    const id = `r${requests.push(JSON.parse(body))}`;
    const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
    const events = [
      { type: "response.created", response: { id } },
      ...[script.shift() ?? say("Done.")].flat().map((item, index) => ({
        type: "response.output_item.done",
        item: { call_id: `${id}_${index}`, ...item },
      })),
      { type: "response.completed", response: { id, usage } },
    ];
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
  });
  const config = join(sandbox.home, ".codex/config.toml");
  put(
    config,
    `model = "mock"
model_provider = "mock"
sandbox_mode = "danger-full-access"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
wire_api = "responses"
`,
  );
  put(join(sandbox.home, ".codex/hooks.json"), { hooks });
  await trustHooks(sandbox, config);

  return {
    ...sandbox,
    /** One turn of one conversation. A step may be several calls at once. Resolves to what it added to the model's input. */
    async turn(prompt, ...steps) {
      const earlier = requests.at(-1)?.input.length ?? 0;
      script.push(...steps);
      const args = ["exec", "--skip-git-repo-check", ...(earlier > 0 ? ["resume", "--last"] : []), prompt];
      const running = promisify(execFile)("codex", args, { env: sandbox.env, cwd: sandbox.project });
      running.child.stdin.end();
      await running;
      return JSON.stringify(requests.at(-1).input.slice(earlier));
    },
  };
}
