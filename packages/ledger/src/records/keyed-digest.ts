import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, randomBytes } from "@noble/hashes/utils.js";
import { digest } from "./digest.ts";
import { LedgerError } from "./ledger-error.ts";

/** A new random key for `keyedDigest`: 64 hex digits. Keep it out of records and logs. */
export function createDigestKey(): string {
  return bytesToHex(randomBytes(32));
}

/** Whether a stored value is a key for `keyedDigest`. */
export function isDigestKey(value: unknown): value is string {
  return typeof value === "string" && /^[0-9a-f]{64}$/i.test(value);
}

/**
 * The first 16 hex digits of HMAC-SHA-256 over the trimmed text. Without the key, no guess at the text can be checked.
 * Throws a `LedgerError` if `key` is not one.
 */
export function keyedDigest(text: string, key: string): string {
  if (!isDigestKey(key)) throw new LedgerError("A digest key is 64 hex digits.");
  return bytesToHex(hmac(sha256, hexToBytes(key), new TextEncoder().encode(text.trim()))).slice(0, 16);
}

/** Whether `stored` is a digest of `text`: one made with `key`, or an unkeyed one. */
export function matchesDigest(stored: string, text: string, key?: string): boolean {
  return stored === digest(text) || (key !== undefined && stored === keyedDigest(text, key));
}
