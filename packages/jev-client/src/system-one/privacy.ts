// A server can put anything in its reply, and callers log what they are given.

/** A shorter key, such as "test", may be part of a model's name or a URL by chance. */
const MIN_KEY_LENGTH = 8;
/** Shorter values are ordinary words, and would match any message. */
const MIN_SECRET_LENGTH = 5;
const WINDOW = 12;

/** Some gateways take their key in the URL's path as well. */
export const withoutKeys = (text: string, credentials: readonly string[]): string =>
  credentials.reduce(
    (rest, key) => (key.length < MIN_KEY_LENGTH ? rest : rest.replaceAll(key, "[secret]")),
    text,
  );

export const unlessSecret = (text: unknown, credentials: readonly string[]): string | undefined =>
  typeof text === "string" && withoutKeys(text, credentials) === text ? text : undefined;

/** Whether a server's text repeats any name or value in `secrets`, or a part of a long one. */
export function echoes(text: string, secrets: unknown): boolean {
  if (typeof secrets === "object" && secrets)
    return (Array.isArray(secrets) ? secrets : Object.entries(secrets)).some((item) => echoes(text, item));
  const secret = typeof secrets === "boolean" ? "" : String(secrets ?? "");
  if (secret.length < MIN_SECRET_LENGTH) return false;
  for (let at = 0; at + WINDOW <= text.length; at++)
    if (secret.includes(text.slice(at, at + WINDOW))) return true;
  return text.includes(secret);
}
