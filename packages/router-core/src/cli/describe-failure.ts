import { remedyFor } from "../readers/remedy.ts";

const HINTS: Readonly<Record<string, string>> = {
  missing_key: " Each provider has its own: TYPESAFE_API_KEY, OPENROUTER_API_KEY or AI_GATEWAY_API_KEY.",
  timeout: " A model on a CPU may need a longer --timeout.",
};

export function describeFailure(provider: string, failure: string): string {
  if (provider === "jev" && failure === "not_installed")
    return `(${failure}). Set TYPESAFE_API_KEY or TYPESAFE_BASE_URL, or install the \`decision\` program.`;
  return `(${failure}). ${remedyFor(failure, undefined, provider)}${Object.hasOwn(HINTS, failure) ? HINTS[failure] : ""}`;
}
