import { clientWith, type JevClient } from "../client.ts";
import { type JevClientOptions, resolveSettings } from "../settings.ts";
import { createFetchTransport } from "../transport/fetch-transport.ts";

/** Checks the options and connects to nothing. Make one client and keep it: it holds the connections and the queue. */
export function createJevClient(options: JevClientOptions = {}): JevClient {
  return clientWith(resolveSettings(options, createFetchTransport));
}
