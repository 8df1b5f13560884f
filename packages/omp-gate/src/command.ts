import {
  chooseSettings,
  describeStatus,
  FALLBACK_DESCRIPTIONS,
  type Gate,
  MODE_DESCRIPTIONS,
  parseGateCommand,
  readConfig,
  receiptFormat,
  receiptTable,
  USAGE,
} from "@evenhand/gate-policy";
import type { Installation } from "./installation.ts";
import type { Context } from "./omp.ts";
import { isSubagent, tell } from "./person.ts";

type Choice = Parameters<typeof chooseSettings>[1];

function statusOf({ configFile, ignoredVariables }: Installation): string {
  const names = ignoredVariables.map((name) =>
    name === "TYPESAFE_API_KEY" ? `${name} (unless you have no other key)` : name,
  );
  const ignored =
    names.length > 0 ? [`Ignored, because the project's .env sets them: ${names.join(", ")}`] : [];
  return [describeStatus(configFile.load()), `Config: ${configFile.path}`, ...ignored].join("\n");
}

function receiptsOf(ctx: Context): string {
  const reads = ctx.sessionManager
    .getEntries()
    .filter(({ type, customType }) => type === "custom" && customType?.startsWith("omp-jev-gate-"))
    .map(({ customType, data }) => receiptFormat.read({ ...data, customType }));
  const receipts = reads.flatMap((read) => (read.ok ? [read.record] : []));
  const unread = reads.length - receipts.length;
  return receiptTable(receipts) + (unread > 0 ? `\n${unread} more could not be read.` : "");
}

async function select<Name extends string>(
  ctx: Context,
  title: string,
  options: Record<Name, string>,
  current: Name,
): Promise<Name | undefined> {
  const items = Object.entries<string>(options).map(([label, description]) => ({ label, description }));
  return (await ctx.ui.select(title, items, { initialIndex: Object.keys(options).indexOf(current) })) as
    | Name
    | undefined;
}

async function askForChoice(ctx: Context, text: string | undefined): Promise<Choice | undefined> {
  const { config } = readConfig(text);
  const mode = await select(ctx, "Jev Gate Mode", MODE_DESCRIPTIONS, config.mode);
  const fallback = mode && (await select(ctx, "Jev Gate Fallback", FALLBACK_DESCRIPTIONS, config.fallback));
  return mode && fallback && { mode, fallback };
}

async function changeSettings(
  installation: Installation,
  ctx: Context,
  given: Choice | undefined,
): Promise<void> {
  const { configFile, service } = installation;
  const current = configFile.readText();
  const choice = given ?? (await askForChoice(ctx, current));
  if (!choice) return;
  const notes: string[] = [];
  const { isSaved, isServiceDown, message } = await chooseSettings(current, choice, {
    service,
    getKey: (provider) => installation.findKey(ctx, provider),
    confirm: async (question) => ctx.hasUI && ctx.ui.confirm("Jev Gate", question),
    save(text, expected) {
      const kept = configFile.save(text, expected);
      if (kept)
        notes.push(`The damaged file is kept as ${kept}. Copy back any setting that is missing below.`);
    },
  });
  tell(
    ctx,
    [message, ...notes, ...(isSaved ? [statusOf(installation)] : [])].join("\n"),
    isServiceDown ? "warning" : "info",
  );
}

/** Never throws. */
export async function runCommand(
  installation: Installation,
  gate: Gate,
  args: string,
  ctx: Context,
): Promise<void> {
  // A subagent's prompt is written by the model, and OMP would run a command in it.
  if (isSubagent(ctx))
    return tell(ctx, "Jev Gate ignored a subagent's /jev-gate: only you can run it.", "warning");
  const command = parseGateCommand(args);
  try {
    if (command.kind === "usage") tell(ctx, USAGE, "error");
    else if (command.kind === "receipts") tell(ctx, receiptsOf(ctx), "info");
    else if (command.kind === "allow")
      tell(
        ctx,
        `Jev Gate is open for ${gate.allow() === "this-turn" ? "this turn" : "your next prompt"} only.`,
        "info",
      );
    else if (command.kind === "set") await changeSettings(installation, ctx, command);
    else if (command.kind === "choose" && ctx.hasUI) await changeSettings(installation, ctx, undefined);
    else tell(ctx, statusOf(installation), "info");
  } catch (error) {
    tell(ctx, `Jev Gate saved nothing: ${(error as Error).message}`, "error");
  }
}
