import { join } from "node:path";
import { expect } from "vitest";
import { startJevServer } from "../../packages/jev-client/src/testing/index.ts";
import { printedBy, programsIn } from "../../scripts/programs.ts";
import { runToEnd } from "../support/processes.ts";
import { createSandbox, hostBin, put, ROOT, serve } from "../support/sandbox.ts";

export const RUNTIMES = {
  "Node 20": join(hostBin("node-20"), "node"),
  "Node 24": process.execPath,
  Bun: join(hostBin("omp"), "bun"),
};
export const tool = (name) => join(ROOT, "node_modules/.bin", name);
const ROUTE = ["route", "--json", "Users can open each other's invoices by changing the id. Lock that down."];

/** Resolves to a program's output, and throws if it fails. */
export async function succeed(sandbox, ...argv) {
  const { code, stdout, stderr } = await runToEnd(sandbox, argv);
  if (code !== 0) throw new Error(`${argv.join(" ")} exited with ${code}:\n${stdout}\n${stderr}`);
  return stdout;
}

/** These tests have a network, so whatever is not for loopback goes to a proxy that refuses it. */
export async function keepToLoopback(sandbox) {
  const proxy = await serve(sandbox, (_, __, response) => response.writeHead(403).end());
  return Object.assign(sandbox.env, { HTTP_PROXY: proxy, HTTPS_PROXY: proxy, NO_PROXY: "127.0.0.1" });
}

/** An empty package outside the checkout, with a Jev server. */
export async function createProject() {
  const sandbox = createSandbox();
  const jev = await startJevServer();
  sandbox.defer(jev.close);
  Object.assign(sandbox.env, { TYPESAFE_API_KEY: "dummy", TYPESAFE_BASE_URL: jev.url });
  put(join(sandbox.project, "package.json"), { private: true, type: "module" });
  return sandbox;
}

export async function expectWorkingCommand(project) {
  put(join(project.project, "rows.csv"), "text\nIt crashes\n");
  put(join(project.project, "questions.json"), { urgent: "Is it urgent?" });
  for (const [runtime, node] of Object.entries(RUNTIMES)) {
    const evenhand = async (...args) =>
      JSON.parse(await succeed(project, node, "node_modules/.bin/evenhand", ...args));
    expect(await evenhand(...ROUTE), runtime).toMatchObject({ route: "opus", source: "reader" });
    expect((await evenhand(...ROUTE, "--reader", "jev")).reading.answered, runtime).toBe(10);
    expect((await evenhand("eval", "--json")).rows, runtime).toBe(56);
    const ask = ["ask", "rows.csv", "--questions", "questions.json", "--text", "text"];
    expect(await succeed(project, node, "node_modules/.bin/evenhand", ...ask), runtime).toContain(
      "urgent_answer",
    );
  }
}

/** A package's README blocks and examples type-check, and print what they say. */
export async function expectWorkingPrograms(project, packageName, runtimes) {
  const programs = programsIn(join(ROOT, "packages", packageName));
  for (const { name, source } of programs) put(join(project.project, `${name}.ts`), source);
  const compilerOptions = {
    strict: true,
    // The AI SDK's own declarations need packages that it does not depend on.
    skipLibCheck: packageName === "gate-policy",
    module: "nodenext",
    target: "es2023",
    types: ["node"],
    typeRoots: [join(ROOT, "node_modules/@types")],
  };
  put(join(project.project, "tsconfig.json"), { compilerOptions });
  await succeed(project, tool("tsc"));
  for (const [runtime, path] of Object.entries(runtimes))
    for (const { name, source } of programs)
      expect(await succeed(project, path, `${name}.js`), `${name} on ${runtime}`).toBe(printedBy(source));
}
