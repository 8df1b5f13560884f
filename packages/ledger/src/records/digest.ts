import { hmac } from "@stablelib/hmac";
import { hash, SHA256 } from "@stablelib/sha256";
import { LedgerError } from "./ledger-error.ts";

const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text.trim());
const hexOf = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** The first 16 hex digits of SHA-256 over the trimmed text. A short text can be guessed from it: see `keyedDigest`. */
export const digest = (text: string): string => hexOf(hash(bytesOf(text)).subarray(0, 8));

/** A new random key for `keyedDigest`: 64 hex digits. Keep it out of records and logs. */
export const createDigestKey = (): string => hexOf(crypto.getRandomValues(new Uint8Array(32)));

/** Whether a stored value is a key for `keyedDigest`. */
export const isDigestKey = (value: unknown): value is string =>
  typeof value === "string" && /^[0-9a-f]{64}$/i.test(value);

/**
 * The first 16 hex digits of HMAC-SHA-256 over the trimmed text. Without the key, no guess at the text can be checked.
 * Throws a `LedgerError` if `key` is not one.
 */
export function keyedDigest(text: string, key: string): string {
  if (!isDigestKey(key)) throw new LedgerError("A digest key is 64 hex digits.");
  const keyBytes = Uint8Array.from(key.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
  return hexOf(hmac(SHA256, keyBytes, bytesOf(text)).subarray(0, 8));
}

/** Whether `stored` is a digest of `text`: one made with `key`, or an unkeyed one. */
export const matchesDigest = (stored: string, text: string, key?: string): boolean =>
  stored === digest(text) || (key !== undefined && stored === keyedDigest(text, key));
