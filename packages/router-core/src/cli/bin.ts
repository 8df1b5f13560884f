#!/usr/bin/env node
import manifest from "../../package.json" with { type: "json" };
import { HELP } from "./help.ts";
import { cannotWrite, EXIT, InputError, warn } from "./input-error.ts";
import { print } from "./output.ts";
import { routeCommand } from "./route-command.ts";

type Command = (args: string[]) => Promise<number>;

// The others are loaded on demand, so that `route` pays for nothing else.
const COMMANDS = new Map<string, () => Promise<Command>>([
  ["route", async () => routeCommand],
  ["eval", async () => (await import("./eval-command.ts")).evalCommand],
  ["ask", async () => (await import("./ask/ask-command.ts")).askCommand],
  ["doctor", async () => (await import("./doctor-command.ts")).doctorCommand],
  ["report", async () => (await import("./report-command.ts")).reportCommand],
  ["history", async () => (await import("./history-command.ts")).historyCommand],
]);

async function run(argv: string[]): Promise<number> {
  const flags = argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;
  const [name, ...args] = argv;
  if (name === undefined || name === "help" || flags.includes("--help") || flags.includes("-h")) print(HELP);
  else if (name === "--version" || name === "-v") print(manifest.version);
  else {
    const load = COMMANDS.get(name);
    if (!load) throw new InputError(`unknown command; use ${[...COMMANDS.keys()].join(", ")} or --help`);
    return (await load())(args);
  }
  return EXIT.ok;
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit();
  warn(cannotWrite("to stdout", error).message);
  process.exit(EXIT.badInput);
});
// A warning that cannot be written must not cut the results short.
process.stderr.on("error", () => {});

try {
  process.exitCode = await run(process.argv.slice(2));
} catch (error) {
  const { code, message } = error as NodeJS.ErrnoException;
  if (!(error instanceof InputError) && !code?.startsWith("ERR_PARSE_ARGS")) throw error;
  warn(message);
  process.exitCode = EXIT.badInput;
}
