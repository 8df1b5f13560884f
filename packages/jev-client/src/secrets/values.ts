import { SAMPLE_LENGTH } from "./scan.ts";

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
  return !(HASH_OR_UUID.test(sample) || isPlaceholder(sample) || REFERENCE.test(sample));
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
  return !REFERENCE.test(sample) || isKeyLike(sample) || /^[A-Z][\w.]*[._-]\w*\d\d[!@#$%^&*]*$/.test(sample);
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

/** How much a name promises. The less it does, the more secret its value has to look. */
type Promised = "password" | "secret" | "token" | "key" | "nothing";

/** Some part of every name that may hold a secret. */
export const NAME_HINT =
  "pass|pw|psk|secret|token|key|cred|auth|sess|sid|sig|salt|pepper|cookie|[cx]srf|pat\\b|remember|[._]login";

const PASSWORD =
  /pass(?:word|wd|phrase|code)$|(?:^| )(?:(?:db|ssh|require|store|key|smtp|admin|root|user|bind|pg|my|sql|mysql|redis|mail|ftp|ldap|wifi|app)?(?:pass|pwd?)|masterauth|psk)$/;
const SECRET =
  /secret$|(?:api|access|secret|private|signing|encryption|licen[cs]e|master|auth|client|account|shared|subscription|refresh|bearer|bot|admin|service|jwt|hmac|stripe|openai|anthropic|github|gitlab|slack|npm|vault) ?(?:key|token)$/;
const TOKEN = /token$|(?:^| )(?:cred(?:ential)?|auth|authorization|pat)$/;
const KEY =
  /key$| login$|sess(?:ion)? ?(?:id)?$|(?:^| )(?:s?sid|sig|signature|salt|pepper|cookie|[cx]srf|remember me)$/;
/** Last words that say which secret it is, or how it is written. */
const VARIANT =
  /(?: (?:\d+|v|b|prod|production|dev|staging|test|live|local|old|new|value|base|hex|plain|raw|data|string|str))+$/;
/** Last words that make it a fact about a secret. */
const ABOUT =
  / (?:id|name|url|uri|endpoint|path|file|dir|type|hash|digest|length|size|count|limit|ttl|field|label|header|prefix|ref|arn|address|env|var|error|message|pattern|regex|policy|version|fingerprint|algorithm|selector|stdin|at|in)$/;
/** What keys and tokens that open nothing are called. */
const HARMLESS_KEY =
  "(?:public|pub|publishable|site|host|cache|idempotency|dedupe?|primary|foreign|sort|partition|row|object|storage|query|page|next|continuation|cursor|sync|colou?r|design|theme|gpg|recv|restore|s3|web ?socket)[ _-]?(?:key(?: ?token)?|token)";
const HARMLESS = new RegExp(
  `(?:^| )${HARMLESS_KEY}$|(?:existing|pull|external|tls) secret$|^(?:old ?)?pwd$|(?:^| )(?:first|second|render|tests?|by|multi|single|one|two|low|high) pass$`,
);
/** What stands right before a random value that opens nothing. */
export const NAMES_AN_ID = new RegExp(
  String.raw`(?:(?<!app_?|val)id(?:-\d)?|sha\d*|md5|\bh1|(?<!api_?)hash|sum|digest|commit|rev|version|tag|tx|txn|transaction|block|topic|trace|request|nonce|cursor|(?:finger|thumb)print|x5t|serial|challenge|site-verification|address|mint|\b(?:user(?= )|owner|customer|event|job|ray|accept|ssh into)|name|slug|class|ssh-\w+|nistp\d+|${HARMLESS_KEY}|gpg: .{0,30}key)s?(?: is)?[^\w,]{0,4}$`,
  "i",
);

function promiseOf(name: string): Promised {
  const spaced = name.replace(/([a-z])(?=[A-Z\d])|[\W_]+/g, "$1 ").trim();
  const words = spaced
    .toLowerCase()
    .replace(VARIANT, "")
    .replace(/(?<!s)s$/, "");
  if (HARMLESS.test(words)) return words === "pwd" ? "token" : "nothing";
  if (PASSWORD.test(words)) return /^(?:pass|pw)$/.test(words) ? "token" : "password";
  if (SECRET.test(words)) return "secret";
  if (TOKEN.test(words)) return "token";
  if (KEY.test(words)) return "key";
  if (ABOUT.test(words)) return /secret id$/.test(words) ? "key" : "nothing";
  // As in `PASSWORD_ADMIN` and `API_KEY_MAPS`.
  return /(?:password|secret|token|api ?key|session) /.test(words) ? "token" : "nothing";
}

const lettersOf = (name: string): string => name.toLowerCase().replace(/[-_.]/g, "");

/** `password = userPassword` passes a variable on. */
const NAMES_ANOTHER = /^(?=[a-z_.-]+$).*(?:pass|pw|secret|token|key|cred|hash)/i;
/** Under a bare `key`: a signing key's short id, or a build cache's entry, which names its platform. */
export const NAMES_AN_ENTRY = /^[\da-f]{16}$|\b(?:linux|ubuntu|macos|darwin|windows|cache)-/i;
/** Lower-case words and small numbers, such as `blue-500` or `user:1:cart`. */
const SLUG = /^[-@]*[a-z][A-Za-z]*\d{0,2}(?:[-_.:/]+(?:[A-Za-z]+\d{0,2}|\d{1,4}[a-z]{0,2}))+$/;

/**
 * Whether a name's value gives a secret away, and does not declare, compute or describe one.
 * `isLiteral` says that the syntax leaves no doubt that this is a value, so that even a plain word counts.
 */
export function isSecretValue(name: string, value: string, isLiteral: boolean): boolean {
  const sample = bare(value);
  if (sample.length < 4 || isPlaceholder(sample)) return false;
  const promised = promiseOf(name);
  // The second is an option that says where a secret is.
  if (promised === "nothing" || /^(?:id|src|name)=/.test(sample)) return false;
  if (/^keys?$/i.test(name) && NAMES_AN_ENTRY.test(sample)) return false;
  // Tools print the UUIDs of their sessions, which let nobody in.
  if (isKeyLike(sample))
    return !(/session.?(?:id)?$/i.test(name) && /^[\da-f]{8}-[\da-f-]{27}$/i.test(sample));
  if (promised === "key")
    return sample.length > 24 && !sample.includes(" ") && /[!#%^&*|~]/.test(sample) && looksRandom(sample);
  if (/^[\d_]+$/.test(sample)) return promised === "password" || (promised === "secret" && sample.length > 9);
  if (promised === "token")
    return isPasswordLike(sample) && !SLUG.test(sample) && !/^\d+\W|[=(\\]/.test(sample);
  if (isPasswordLike(sample)) return true;
  if (!isLiteral || /[^ -~]/.test(sample)) return false;
  const isVariable = /^[A-Z\d_]+$/.test(name);
  // A phrase is a label or a message if it reads as a sentence or speaks of the password.
  if (sample.includes(" "))
    return (
      sample.split(" ").some(isKeyLike) ||
      ((promised === "password" || isVariable || /secret$/i.test(name)) && !/^[A-Z]|pass|\$\{/.test(sample))
    );
  if (REFERENCE.test(sample)) return promised === "password" && isQuoted(value) && /\d/.test(sample);
  if (/^[A-Z]+(?:_[A-Z]+)+$|^\W+$/.test(sample) || (sample.length < 6 && !isVariable)) return false;
  return (
    isVariable ||
    !NAMES_ANOTHER.test(sample) ||
    (isQuoted(value) && !lettersOf(name).includes(lettersOf(sample)))
  );
}
