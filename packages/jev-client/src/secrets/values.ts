import { SAMPLE_LENGTH } from "./shape.ts";

const HASH_OR_UUID =
  /^(?:0x[\da-f]{40}|[\da-f]{7,12}|[\da-f]{40}|[\da-f]{64}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i;
const VARIABLE =
  /^\$(?:[{(]|\d$|[A-Z_][A-Z\d_]*(?:$|\W)|[A-Za-z_]+\d?(?:$|[:./[-]))|^%(?:\w+%|\(|\w$)|^[#@]\{|^[@:!][A-Za-z_]+$/;
const PLACEHOLDER =
  /^[<{[(…§\\]|^(?:your|(?:my|the|some|insert|enter|replace|paste|put)[-_][a-z_-]*$|redacted|placeholder|todo)|^(?:test|dummy|fake|mock|example|sample)[-_](?:api[-_])?(?:key|token)$|[-_]here$|\.\.\.|…|\*\*\*|••|^xxx|x{6}|^(?:required|nullable|sometimes)\|/i;
/** What a setting or a declaration says of a secret, in place of one. */
const DESCRIPTION =
  /^(?:none|null|nil|undefined|true|false|string|number|boolean|bool|text|bytes|varchar|object|unknown|required|optional|expired|invalid|incorrect|wrong|missing|empty|hidden|masked|unset|enabled|disabled|default|include|inherit|await|async|function|value|example)$/i;
/** A call, a member, a type, a path, a URL, an address or a version: something that stands for a value. */
const REFERENCE =
  /^[&*!]?[A-Za-z_$][A-Za-z_$\d]*(?:[(<[]|::|->|(?:\??\.[A-Za-z_$][\w$]*)+(?:[(<[!)\]}`:]|$))|^(?:[~.]{0,2}\/[\w.@-]{1,20}(?:[/.]|$)|[A-Z]:\\|\w+:\/\/|arn:)|^[v^~]?\d+\.\d|^[\w.+-]+@[a-z\d.-]+\.[a-z]{2,}$|^[\w./@-]+\.[a-z]{1,5}(?::\d+)*$/;
const ALGORITHM =
  /^(?:[hrep]s\d{3}|(?:hmac-?)?sha-?\d+|md5|base\d\d|ed25519|utf-?\d+|aes[\w-]*|rsa-?\d+|oauth\d|argon2\w*|pbkdf2\w*|scram-[\w-]*|u?int\d+|\d+-?(?:bits?|bytes?|chars?|characters|digits?|days?|hours?|min\w*|[smhdk]|ms|px))$/i;

/** A value without its quotes, or the punctuation of the sentence around it. */
export function bare(value: string): string {
  let end = Math.min(value.length, SAMPLE_LENGTH);
  while (end > 0 && "\"'`.,;:?)]}\\".includes(value.charAt(end - 1))) end -= 1;
  return value.slice(isQuoted(value) ? 1 : 0, end);
}

export const isQuoted = (value: string): boolean => /^["'`]/.test(value);

/** Holds the place of a secret that is kept elsewhere, or describes one. */
export const isPlaceholder = (sample: string): boolean =>
  VARIABLE.test(sample) || PLACEHOLDER.test(sample) || DESCRIPTION.test(sample) || ALGORITHM.test(sample);

export const isReference = (sample: string): boolean => REFERENCE.test(sample);

/** Changing between letters and digits, or between cases, more often than names do. */
function isChoppy(run: string): boolean {
  if (run.length < 12) return false;
  const pieces = run.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g)?.length ?? 0;
  return pieces >= run.length / (/\d.*[A-Za-z]|[A-Z]{3}[a-z].*[A-Z]{3}[a-z]/.test(run) ? 3.5 : 2.8);
}

const hasChoppyRun = (sample: string): boolean => sample.split(/[^A-Za-z\d]/).some(isChoppy);

/** Random on its own evidence. Commit hashes and UUIDs are random too, but are rarely secret. */
export function looksRandom(value: string): boolean {
  const sample = bare(value);
  if (sample.length < 16 || !hasChoppyRun(sample)) return false;
  return !(HASH_OR_UUID.test(sample) || isPlaceholder(sample) || isReference(sample));
}

/** Made by a machine. Under a name that suggests a secret, hashes and UUIDs count. */
export function isKeyLike(value: string): boolean {
  const sample = bare(value);
  if (sample.length < 16 || /[^\w+/=.:%~|!*$-]|^0x[\da-f]{40}$/i.test(sample) || isPlaceholder(sample))
    return false;
  if (/[\da-f]{20}|^[\da-f-]{36}$/i.test(sample) && !/\/[a-z]{3,}\/|\.[a-z]{1,5}$/.test(sample)) return true;
  if (/^(?:[a-z\d]{6}\.)?(?=.*\d[a-z])(?=.*[g-z])(?=.*[^aeiouy.]{6})[a-z\d]{16,}$/.test(sample)) return true;
  // Base32, as an authenticator's key is written.
  if (/^(?=.*[^AEIOU]{5})[A-Z2-7]{16,}$/.test(sample)) return true;
  // Symbols cut a random value into runs that are too short to judge.
  const joined = sample.replace(/[-_+/.~]/g, "");
  const isMixed = /[a-z][A-Z]/.test(joined) && /\d[a-z]/i.test(joined) && !/[a-z]{7}/.test(joined);
  return (hasChoppyRun(sample) || (isMixed && isChoppy(joined))) && !/^\w+:\/\/|\.[a-z]{1,5}$/.test(sample);
}

/** Letters with a digit or a symbol, as people choose them. A plain word after "the password is" is a predicate. */
export function isPasswordLike(value: string): boolean {
  const sample = bare(value);
  if (sample.length < 6 || /[^!-~À-ž]|^[A-Z_]+$|^-|^#[\da-f]+$|^[\d:./-]+[:./-]\d+$/.test(sample))
    return false;
  if (/^[a-z]+$/i.test(sample)) return isKeyLike(sample);
  if (!/\d|\w[!@#$%^&*+=~][^*]/.test(sample) || !/[a-z\d]/i.test(sample) || isPlaceholder(sample))
    return false;
  return !isReference(sample) || isKeyLike(sample) || /^[A-Z][\w.]*[._-]\w*\d\d[!@#$%^&*]*$/.test(sample);
}

/** Strong enough to be taken for a password with only a hint nearby: no name, version, link or `user@host` looks so. */
export function isSurelyPassword(value: string): boolean {
  const sample = bare(value);
  if (
    sample.length < 8 ||
    /[/=:([<|]|@\d+(?:\.|$)|^[@#*]|^[a-z_-]{2,}@[a-z-]{2,}[\d.]*$|\.[a-z]+#/.test(sample) ||
    !isPasswordLike(sample)
  )
    return false;
  if (!/\d/.test(sample) || !/[a-z]|\w[!@#$%^&*]\w/.test(sample)) return false;
  return (
    /[!@#$%^&*]/.test(sample) ||
    (/[A-Z]/.test(sample) && hasChoppyRun(sample)) ||
    /^(?:[A-Za-z]{5,}\d{3,}|[A-Z][a-z]{3,}[_.-]?[A-Z][a-z]{3,}\d{2,})$/.test(sample)
  );
}
