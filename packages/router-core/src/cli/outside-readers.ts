import { realpath } from "node:fs/promises";
import { checkConfigDir, createDecisionReader } from "../decision/index.ts";
import { connectJevReader } from "../jev/index.ts";
import { runProcess } from "../node/run-process.ts";
import type { OptionReader } from "../reading/reader.ts";
import { warn } from "./input-error.ts";

async function acceptedConfigDir(given: string | undefined): Promise<string | undefined> {
  if (!given?.trim()) return undefined;
  const realPath = (path: string): Promise<string | undefined> => realpath(path).catch(() => undefined);
  const check = await checkConfigDir(given, { home: process.env.HOME, projectRoot: process.cwd(), realPath });
  if ("path" in check) return check.path;
  warn(`the configuration folder is not used: ${check.refusal}`);
  return undefined;
}

export async function openOutsideReader(
  mode: "jev" | "nobodywho",
  deadlineMs: number | undefined,
  configFlag: string | undefined,
): Promise<OptionReader> {
  const { TYPESAFE_API_KEY, TYPESAFE_BASE_URL, TYPESAFE_PROVIDER, DECISION_ROUTER_CONFIG_DIR } = process.env;
  const isDirect = [TYPESAFE_API_KEY, TYPESAFE_BASE_URL, TYPESAFE_PROVIDER].some((value) => value?.trim());
  if (mode === "jev" && isDirect && configFlag === undefined) return connectJevReader({ deadlineMs });
  const configDir =
    mode === "jev" ? await acceptedConfigDir(configFlag ?? DECISION_ROUTER_CONFIG_DIR) : undefined;
  return createDecisionReader({ mode, run: runProcess, configDir, deadlineMs });
}
