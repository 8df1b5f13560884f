import { JevError } from "./jev-error.ts";

/** What a transport is asked to send. */
export interface HttpRequest {
  readonly method: "GET" | "POST";
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string | undefined;
  /** Fires at the deadline and on cancellation. The client stops waiting even if the transport ignores it. */
  readonly signal: AbortSignal;
  /** What is left of the deadline, for a transport that takes no signal. */
  readonly timeoutMs: number;
  readonly maxResponseBytes: number;
}

/** What a transport received, with the whole body as text. */
export interface HttpResponse {
  readonly status: number;
  /** By lower-case name. */
  readonly headers: Readonly<Record<string, string | undefined>>;
  readonly body: string;
}

/** Makes one request. It must not follow redirects. It resolves for any status; a rejection is a connection error. */
export type Transport = (request: HttpRequest) => Promise<HttpResponse>;

export type Environment = Readonly<Record<string, string | undefined>>;

export const isLoopback = ({ hostname }: URL): boolean =>
  /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])$/.test(hostname);

export function responseTooLarge({ maxResponseBytes }: Pick<HttpRequest, "maxResponseBytes">): JevError {
  return new JevError("response_too_large", `The response is over the limit of ${maxResponseBytes} bytes.`);
}

/** The status and headers of such a response say enough, so they are kept even if its body cannot be read. */
export const isFailure = (status: number): boolean => status >= 300;

/** How long to wait for a failure's body, so that one that stalls does not turn the failure into a timeout. */
export const patienceWithFailure = ({ timeoutMs }: HttpRequest, startedAt: number): number =>
  Math.max(0, Math.min(1000, (startedAt + timeoutMs - Date.now()) / 2));

/** Only the system's code is kept of another's error: its message or cause could hold a key. */
export function systemCodeOf(error: unknown): string | undefined {
  const { code, cause } = (error ?? {}) as { code?: unknown; cause?: { code?: unknown } };
  return [code, cause?.code].find(
    (name): name is string =>
      typeof name === "string" && /^[A-Z][A-Za-z_]{2,40}(?:5_[A-Z_]{1,20}\d?)?$/.test(name),
  );
}

/** The transport of every runtime but Node. */
export const fetchTransport: Transport = async (request) => {
  const { url, method, headers, body, signal } = request;
  const startedAt = Date.now();
  const response = await fetch(url, { method, headers, body, signal, redirect: "manual" });
  // A browser hides a redirect's status.
  const status = response.type === "opaqueredirect" ? 302 : response.status;
  const reader = response.body?.getReader();
  const giveUp = (): unknown => reader?.cancel().catch(() => {});
  const patience = isFailure(status)
    ? setTimeout(giveUp, patienceWithFailure(request, startedAt))
    : undefined;
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  try {
    for (let size = 0, read = await reader?.read(); read?.value; read = await reader?.read()) {
      size += read.value.length;
      if (size > request.maxResponseBytes) throw responseTooLarge(request);
      chunks.push(read.value);
    }
  } catch (error) {
    giveUp();
    if (!isFailure(status)) throw error;
  } finally {
    clearTimeout(patience);
  }
  return { status, headers: Object.fromEntries(response.headers), body: await new Blob(chunks).text() };
};
