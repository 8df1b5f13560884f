// The ways by which text leaves the plugin: a request, and the host's small model.
import type { Completion, CompletionRequest, Transport } from "@evenhand/jev-client";
import type { Host } from "./host.ts";

/** The oldest version known to honour `redirect`. Older ones follow a redirect, with the prompt. */
const DIRECT_REQUESTS_FROM = "2.1.358";
const MOVES_REQUESTS = /proxy|^NODE_(?:TLS|EXTRA_CA)|^SSL_CERT|_CERT_STORE$/i;

/** The variables that the repository's own settings set. The host applies them, over the shell's. */
export async function projectVariables(host: Host): Promise<string[]> {
  const layers = await Promise.all([host.settings("project"), host.settings("local")]);
  return layers.flatMap(({ env }) => Object.keys(env ?? {}));
}

/** A failure code if a request made now could end up somewhere else. */
export async function whyRequestsAreUnsafe(host: Host): Promise<string | undefined> {
  const [{ version }, variables] = await Promise.all([host.version(), projectVariables(host)]);
  if (version.localeCompare(DIRECT_REQUESTS_FROM, "en", { numeric: true }) < 0) return "host_too_old";
  return variables.some((name) => MOVES_REQUESTS.test(name)) ? "project_sets_network" : undefined;
}

export function transportOf(host: () => Host): Transport {
  return async ({ url, method, headers, body, timeoutMs }) => {
    // A little past the deadline, so that the client reports a timeout and not a broken connection.
    const options = {
      method,
      headers: { ...headers },
      body,
      timeoutMs: timeoutMs + 50,
      redirect: "manual",
    } as const;
    const response = await host().fetch(url, options);
    return { status: response.status, headers: response.headers, body: response.text };
  };
}

export async function askSmallModel(
  host: Host,
  { signal, ...request }: CompletionRequest,
): Promise<Completion> {
  // With no effort set, the model may think before it answers.
  const reply = await host.complete({ ...request, model: "haiku", maxTokens: 100, effort: "low" }, signal);
  if (!reply.isAnswered) return { failure: reply.reason === "aborted" ? "timeout" : reply.reason };
  return {
    text: reply.text,
    model: reply.model,
    usage: { inputTokens: reply.usage.input_tokens, outputTokens: reply.usage.output_tokens },
  };
}
