import type { Context } from "../host/omp.ts";
import type { Surroundings } from "../host/trusted-environment.ts";

const STORE_NAMES: Readonly<Record<string, string>> = {
  openrouter: "openrouter",
  vercel: "vercel-ai-gateway",
};

/** Never a project's key: a bad one would open the gate under `continue`, and a good one is a stranger's account. */
export async function findKey(
  { env, ignored }: Surroundings,
  ctx: Context,
  provider: string,
): Promise<string | undefined> {
  const gateway = STORE_NAMES[provider];
  if (gateway) return ctx.modelRegistry.getApiKeyForProvider(gateway);
  // Any other server is anybody's, so it never gets the TypeSafe key.
  if (provider !== "typesafe") return env.EVENHAND_API_KEY?.trim();
  const own = env.TYPESAFE_API_KEY?.trim();
  const key = own || (await ctx.modelRegistry.getApiKeyForProvider("typesafe"));
  // A newer OMP looks in the process's variables too.
  return !own && ignored.includes("TYPESAFE_API_KEY") && key === process.env.TYPESAFE_API_KEY?.trim()
    ? undefined
    : key;
}
