#!/usr/bin/env node
import { cannotWrite, EXIT, InputError, print, warn } from "./output.ts";

// Each is loaded on demand, so that it pays for none of the others.
const COMMANDS: Record<string, (args: string[]) => Promise<number>> = {
  route: async (args) => (await import("./route-command.ts")).routeCommand(args),
  eval: async (args) => (await import("./eval-command.ts")).evalCommand(args),
  ask: async (args) => (await import("./ask/ask-command.ts")).askCommand(args),
  doctor: async (args) => (await import("./doctor-command.ts")).doctorCommand(args),
  report: async (args) => (await import("./report-command.ts")).reportCommand(args),
  history: async (args) => (await import("./history-command.ts")).historyCommand(args),
};

async function run(argv: string[]): Promise<number> {
  const flags = argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;
  const [name = "help", ...args] = argv;
  const wantsHelp = name === "help" || flags.includes("--help") || flags.includes("-h");
  if (wantsHelp || name === "--version" || name === "-v") {
    const { HELP, VERSION } = await import("./help.ts");
    print(wantsHelp ? HELP : VERSION);
    return EXIT.ok;
  }
  const command = Object.hasOwn(COMMANDS, name) && COMMANDS[name];
  if (!command) throw new InputError(`unknown command; use ${Object.keys(COMMANDS).join(", ")} or --help`);
  return command(args);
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
