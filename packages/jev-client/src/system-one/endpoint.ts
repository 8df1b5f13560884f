import { JevError } from "../http/jev-error.ts";

export interface Endpoint {
  readonly ask: string;
  readonly models: string;
}

/** Errors here never quote the URL, which may hold a secret. */
export function parseBaseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== "https:" && url?.protocol !== "http:") {
    throw new JevError("invalid_config", "The base URL must start with https:// or http://.");
  }
  if (url.username || url.password || url.search) {
    throw new JevError(
      "invalid_config",
      "The base URL must have no user, password or query. Use apiKey or headers.",
    );
  }
  if (/\/(?:v1\/evaluate|ai\/run)\/*$/.test(url.pathname)) {
    throw new JevError(
      "unsupported_dialect",
      "This URL speaks Vercel's or Cloudflare's own dialect, not System One.",
    );
  }
  return url;
}

/** Adds only what is missing, so a root, a URL ending in `/v1` and a full endpoint all work. */
export function endpointAt(url: URL, modelsQuery = ""): Endpoint {
  const given = url.origin + url.pathname.replace(/\/+$/, "");
  const root = given.replace(/\/(?:v1(?:\/systemone)?|alpha\/decisions)$/, "");
  return {
    ask: given.endsWith("/decisions") ? given : `${root}/v1/systemone`,
    models: `${root}/v1/models${modelsQuery}`,
  };
}
