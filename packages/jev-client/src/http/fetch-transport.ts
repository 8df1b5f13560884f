import { JevError } from "./jev-error.ts";
import {
  type HttpRequest,
  isFailure,
  patienceWithFailure,
  responseTooLarge,
  type Transport,
} from "./transport.ts";

async function readBody(response: Response, request: HttpRequest, startedAt: number): Promise<string> {
  const reader = response.body?.getReader();
  const giveUp = (): void => void reader?.cancel().catch(() => {});
  const isExpendable = isFailure(response.status);
  const patience = isExpendable ? setTimeout(giveUp, patienceWithFailure(request, startedAt)) : undefined;
  const decoder = new TextDecoder();
  let text = "";
  let size = 0;
  try {
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      size += chunk.value.length;
      if (size > request.maxResponseBytes) throw responseTooLarge(request);
      text += decoder.decode(chunk.value, { stream: true });
    }
  } catch (error) {
    giveUp();
    if (!isExpendable || request.signal.aborted) throw error;
  } finally {
    clearTimeout(patience);
  }
  return text + decoder.decode();
}

/** A transport over `fetch`. The global one is looked up for each request, so it need not exist at import. */
export function createFetchTransport(ownFetch?: typeof fetch): Transport {
  return async (request) => {
    const send = ownFetch ?? globalThis.fetch;
    if (!send) throw new JevError("invalid_config", "This runtime has no fetch. Pass a transport.");
    const { url, method, headers, body, signal } = request;
    const startedAt = Date.now();
    const response = await send(url, { method, headers, body, signal, redirect: "manual" });
    return {
      // A browser hides a redirect's status.
      status: response.type === "opaqueredirect" ? 302 : response.status,
      headers: Object.fromEntries(response.headers),
      body: await readBody(response, request, startedAt),
    };
  };
}
