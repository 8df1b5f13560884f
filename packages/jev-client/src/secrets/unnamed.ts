import { KEY, PASSWORD, SAYS_LOGIN } from "./prose.ts";
import { type Shape, textAfter, textBefore } from "./scan.ts";
import {
  bare,
  isKeyLike,
  isPasswordLike,
  isSurelyPassword,
  looksRandom,
  NAMES_AN_ENTRY,
  NAMES_AN_ID,
} from "./values.ts";

const NAMES_A_KEY = new RegExp(`(?:${PASSWORD}|${KEY}|[a-z_.]key|cred|salt|wallet|\\bauth)(?![a-z]{3})`, "i");
const INTRODUCES_A_KEY =
  /(?<!(?:primary|foreign|s3|object|cache|gpg:?|public|idempotency|page)[ _-]?)(?:key|token|secret)\b(?: (?:for|to|of|from|I|we|they)(?: [\w'.-]+){1,4})?(?: is)?[\s:=>→"'`*-]{1,8}$/i;
const SAYS_SECRET = new RegExp(
  `(?:${PASSWORD}|\\b(?:(?:api|access|secret|license|private|my|our|new|this)[ _-]?key|secret|token|cred(?:ential)?s|pass(?= $))|密[钥鑰])(?![\\w-])(?:[^\\n.]|\\.\\S){0,50}\\s{0,3}$`,
  "i",
);
/** The name may follow its value. */
const CALLS_IT_SECRET =
  /^["'`]? (?:is|as|for|<-+) (?:\w+ ){0,3}(?:key|token|secret|pass(?:word|phrase)(?! [a-z]{5}))\b/i;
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
  // Services put a type before their ids, as in `cus_…`. Checksums, pictures and public keys have their own openings.
  const isRandom =
    isMixed &&
    (looksRandom(value) || (value.length > 30 && isKeyLike(value) && !/[a-z]{4}\//.test(value))) &&
    !/^[a-z]{2,8}_|^sha\d|^iVBOR|^MI\w{2,4}(?:MA0G|ANBgkq)/.test(value);
  const [before, after] = [textBefore(match, 90), textAfter(match, 40)];
  if (NAMES_AN_ID.test(before) || (NAMES_AN_ENTRY.test(value) && /\bkeys?\W+$/.test(before))) return false;
  // Commits and records have such names too, so the word for a secret must be about this very value.
  if (!isRandom && !/^(?:[\da-f]{32}|0x[\da-f]{64})$/.test(value))
    return (
      /^[\da-z-]+$|^[\dA-Z]+$/.test(value) &&
      isKeyLike(value) &&
      (INTRODUCES_A_KEY.test(before) || CALLS_IT_SECRET.test(after))
    );
  if (/https?:\S*$/.test(before)) return false;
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

/** A weaker one counts within a few words of its name, or where the words around it are about logging in. */
function isPassword(value: string, match: RegExpExecArray): boolean {
  const sample = bare(value);
  if (CHOSEN.test(sample) || (sample.length > 9 && GENERATED.test(sample))) return true;
  const [before, after] = [textBefore(match, 160), textAfter(match, 50)];
  if (/^["'`]? (?:is|as) (?:\w+ ){1,3}pass(?:word|phrase)(?! [a-z]{5})/i.test(after))
    return isPasswordLike(value);
  const isSure = /^[a-z]+$/i.test(sample) ? looksRandom(sample) : isSurelyPassword(sample);
  if (!(isSure || looksRandom(sample)) || NAMES_AN_ID.test(before)) return false;
  if (!before.endsWith("/") && (SAYS_SECRET.test(before) || CALLS_IT_SECRET.test(after))) return true;
  if (!isSure || /_\w{14}/.test(sample)) return false;
  if (/[\s(,=:[]["']$/.test(before) || (before.endsWith("\n") && /^(?:\r?\n|$)/.test(after)))
    return ABOUT_A_LOGIN.test(before);
  if (/\w@[\w.-]+\.[a-z]+,? (?:(?:and|with|[/|-]) )?$/.test(before)) return true;
  if (/[!@#$%^&*]/.test(sample) && SAYS_LOGIN.test(before)) return true;
  // In running text, a word and a number is more often a product and its version.
  const isProduct = /^[A-Z][A-Za-z]+#?\d+$/.test(sample) || sample.length > 19;
  return /\s$/.test(before) && !isProduct && ABOUT_A_LOGIN.test(`${before.slice(-40)} ${after.slice(0, 25)}`);
}

/** Values that give themselves away by their look and their place. */
export const unnamedShapes = (): Shape[] => [
  {
    kind: "stated-value",
    pattern: /(?<![^\s"'`(=:])(?<value>[\w+][\w+/-]{19,128}={0,2})(?![\w/-]|\.\w)/g,
    accepts: isKey,
  },
  {
    kind: "stated-value",
    hint: /\d|\w{16}/,
    pattern:
      /(?<![^\s"'`(=:/\u3001-\uffff])(?=[!-~]{0,63}\d|[A-Za-z]{16})(?<value>[\w!@#$%^&*+~?.[\]-]{7,128}[\w!@#$%^&*+~-])(?![^\s"'`),.;?\u3001-\uffff])/g,
    accepts: isPassword,
  },
];
