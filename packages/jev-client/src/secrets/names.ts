import {
  bare,
  isKeyLike,
  isPasswordLike,
  isPlaceholder,
  isQuoted,
  isReference,
  looksRandom,
} from "./values.ts";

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
  if (isReference(sample)) return promised === "password" && isQuoted(value) && /\d/.test(sample);
  if (/^[A-Z]+(?:_[A-Z]+)+$|^\W+$/.test(sample) || (sample.length < 6 && !isVariable)) return false;
  return (
    isVariable ||
    !NAMES_ANOTHER.test(sample) ||
    (isQuoted(value) && !lettersOf(name).includes(lettersOf(sample)))
  );
}
