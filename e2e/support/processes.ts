import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { until } from "./sandbox.ts";

function start(sandbox, [program, ...args]) {
  const child = spawn(program, args, { cwd: sandbox.project, env: sandbox.env });
  const exited = once(child, "exit");
  child.stdin.on("error", () => {});
  sandbox.defer(() => child.kill("SIGKILL") && exited);
  return { child, exited };
}

export async function runToEnd(sandbox, argv, input = "") {
  const { child, exited } = start(sandbox, argv);
  child.stdin.end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), exited]);
  return { stdout, stderr, code };
}

/** A host that speaks JSON Lines on stdin and stdout. */
export function startJsonLines(sandbox, argv, onFrame = () => {}) {
  const { child, exited } = start(sandbox, argv);
  const frames = [];
  let stderr = "";
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  createInterface({ input: child.stdout }).on("line", (line) => {
    if (!line.startsWith("{")) return;
    frames.push(JSON.parse(line));
    onFrame(frames.at(-1));
  });
  const send = (frame) => child.stdin.write(`${JSON.stringify(frame)}\n`);
  const describe = () =>
    `${stderr}\n${frames
      .slice(-8)
      .map((frame) => JSON.stringify(frame).slice(0, 400))
      .join("\n")}`;
  const waitFor = (matches, from = 0) => until(() => frames.slice(from).find(matches), describe);
  return {
    frames,
    send,
    waitFor,
    /** Sends a frame, and resolves to all that came until one matched. */
    async exchange(frame, isLast) {
      const from = frames.length;
      send(frame);
      await waitFor(isLast, from);
      return frames.slice(from);
    },
    kill: () => child.kill("SIGKILL") && exited,
    end: () => child.stdin.end() && exited,
  };
}
