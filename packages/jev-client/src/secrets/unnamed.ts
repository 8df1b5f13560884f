import { KEY, PASSWORD } from "./prose.ts";
import { type Shape, textAfter, textBefore } from "./shape.ts";
import { bare, isKeyLike, isSurelyPassword, looksRandom } from "./values.ts";

const NAMES_A_KEY = new RegExp(`(?:${PASSWORD}|${KEY}|[a-z_.]key|cred|salt|wallet|\\bauth)(?![a-z]{3})`, "i");
const INTRODUCES_A_KEY =
  /(?<!(?:primary|foreign|s3|object|cache|gpg:?|public|idempotency|page)[ _-]?)(?:key|token|secret)\b(?: (?:for|to|of|from|I|we|they)(?: [\w'.-]+){1,4})?(?: is)?[\s:=>→"'`*-]{1,8}$/i;
const CALLS_IT_A_KEY = /^["'`]? (?:is|as|<-+) (?:\w+ ){0,3}(?:key|token|secret)\b/i;
/** What stands right before a random value that opens nothing. */
const NAMES_AN_ID =
  /(?:(?<!app_?)id|sha\d*|md5|(?<!api_?)hash|sum|digest|commit|rev|version|tag|tx|txn|transaction|block|topic|trace|request|nonce|cursor|fingerprint|address|mint|name|slug|class|pub(?:lic|lishable)?[ _]?key|ssh-\w+|nistp\d+|(?:cache|idempotency|page|site|next)[ _-]?(?:key|token))s?(?: is)?[^\w,]{0,4}$/i;
/** The value of a field, or a later argument of a call. */
const IS_GIVEN = /[\w"'] ?[:=] ?["']?$|\([^\n()]{1,80}, ?["']$/;
/** The last word of a line that has only a command's words. */
const IS_A_COMMAND =
  /(?:^|\n)(?:\$ )?(?!.*\b(?:the|an?|is|of|to|in|for|with|what|why|and|git|open|find|check)\b)[a-z][\w-]*(?: [\w:/.@-]+){2,8} $/;
const ABOUT_A_LOGIN =
  /pass(?!e[ds]|ing)|pwd|log_?in|sign_?in|wi-?fi|ssid|connect|cred|sudo|ssh|admin|root|user\b|\w@\w/i;

/** A machine's key in a place where one is handed over, or a sentence or a few lines from the word for one. */
function isKey(value: string, match: RegExpExecArray): boolean {
  const isMixed = /[a-z]/.test(value) && /[A-Z]/.test(value) && /\d/.test(value);
  // Services put a type before their ids, as in `cus_…`.
  const isRandom =
    isMixed &&
    (looksRandom(value) || (value.length > 30 && isKeyLike(value) && !/[a-z]{4}\//.test(value))) &&
    !/^[a-z]{2,8}_|^sha\d|^iVBOR/.test(value);
  const [before, after] = [textBefore(match, 90), textAfter(match, 40)];
  // Commits and records have such names too, so the word for a secret must be about this very value.
  if (!isRandom && !/^(?:[\da-f]{32}|0x[\da-f]{64})$/.test(value))
    return (
      /^[\da-z-]+$|^[\dA-Z]+$/.test(value) &&
      isKeyLike(value) &&
      !NAMES_AN_ID.test(before) &&
      (INTRODUCES_A_KEY.test(before) || CALLS_IT_A_KEY.test(after))
    );
  if (NAMES_AN_ID.test(before) || /https?:\S*$/.test(before)) return false;
  return (
    NAMES_A_KEY.test(`${before} ${after}`) ||
    IS_GIVEN.test(before) ||
    (IS_A_COMMAND.test(before) && /^(?:\n|$)/.test(after))
  );
}

/** What a password manager makes, and what people make to meet a site's rules. Neither needs a name. */
const GENERATED =
  /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?!.*(?:[a-z]{6}|%[\dA-F]{2}|[$#]\d+$))[A-Za-z\d]+(?:[!#$%^&*][A-Za-z\d]+)+[!#$%^&*]?$/;
const CHOSEN =
  /^(?!(?:Issue|Ticket|Order|Task|Pull|Case|Build|Invoice)#)[A-Z][a-z]{3,20}(?:\d{3,6}[!@#$*]{1,3}|[!@#$]\d{3,6})$/;

/** A weaker one counts where the words around it are about logging in. */
function isPassword(value: string, match: RegExpExecArray): boolean {
  const sample = bare(value);
  if (CHOSEN.test(sample) || (sample.length > 9 && GENERATED.test(sample))) return true;
  const before = textBefore(match, 160);
  const standsOut =
    /[\s(,=:[]["']$/.test(before) || (before.endsWith("\n") && /^(?:\r?\n|$)/.test(textAfter(match, 2)));
  if (!isSurelyPassword(sample) || /_\w{14}/.test(sample) || NAMES_AN_ID.test(before)) return false;
  if (standsOut) return ABOUT_A_LOGIN.test(before);
  // In running text, a word and a number is more often a product and its version.
  const around = `${before.slice(-40)} ${textAfter(match, 25)}`;
  return (
    /\s$/.test(before) &&
    (/\bpass $/i.test(before) ||
      (!/^[A-Z][A-Za-z]+#?\d+$/.test(sample) && sample.length < 20 && ABOUT_A_LOGIN.test(around)))
  );
}

/** Values that give themselves away by their look and their place. */
export const UNNAMED_SHAPES: readonly Shape[] = [
  {
    kind: "stated-value",
    pattern: /(?<![^\s"'`(=:])(?<value>[\w+][\w+/-]{19,128}={0,2})(?![\w/-]|\.\w)/g,
    accepts: isKey,
  },
  {
    kind: "stated-value",
    hint: /\d/,
    pattern: /(?<![^\s"'`(=:/])(?=[^\s"'`]{0,63}\d)(?<value>[\w!@#$%^&*-]{8,64})(?![^\s"'`),.;])/g,
    accepts: isPassword,
  },
];
