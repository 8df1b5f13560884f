import { createDigestKey, isDigestKey } from "@evenhand/ledger";
import type { Host } from "../host/host.ts";

/**
 * The host's store has no write-if-absent, so two first starts can each write a key. The store always wins: it is read
 * back after a write and again at each prompt, which brings every process to the same key. Never rejects.
 */
export async function refreshDigestKey(host: Host, known: string | undefined): Promise<string | undefined> {
  try {
    const stored = await host.recall("digestKey");
    if (isDigestKey(stored)) return stored;
    await host.remember("digestKey", known ?? createDigestKey());
    const kept = await host.recall("digestKey");
    return isDigestKey(kept) ? kept : known;
  } catch {
    return known;
  }
}
