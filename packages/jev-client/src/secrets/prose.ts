import { type Shape, textBefore, VALUE } from "./scan.ts";
import {
  bare,
  isKeyLike,
  isPasswordLike,
  isPlaceholder,
  isQuoted,
  isSecretValue,
  isSurelyPassword,
} from "./values.ts";

export const PASSWORD =
  "pass(?:word|wd|phrase|code)|\\bpwd?\\b|\\bpass(?= is )|senha|contraseña|\\bclave|passwort|kennwort|wachtwoord|mot de passe|hasło|şifre|mật khẩu|пароль|密[码碼]|口令|パスワード|비밀번호";
export const KEY = "secret|token|\\bkey|apikey|cookie|токен|ключ|密[钥鑰]|令牌|トークン|キー|토큰";
const PIN = "\\b(?:pin|otp)(?: code| number)?";
const LOGIN =
  "\\b(?:log(?:ged|ging)?[ -]?in|sign(?:ed|ing)?[ -]?in|log on|cred(?:ential)?s?|account|user(?:name)?|ssh(?!-)|auth|authenticate|zugangsdaten|credenciais|credenciales|identifiants)\\b";
const OF_WHAT = "(?: (?:for|to|of|on|in|do|da|del?|du|für|pour|от|для)(?: [^\\s,]{1,30}){1,5}?)?";
const IS =
  "(?:(?: (?:is|was|to|é|es|ist|lautet|est|là|-|–|—|->)|'s)(?: (?:now|still|just|set to))?:? {1,4}| ?[是为為は는은] ?|(?<!key|token|secret|password) ?[:=] ?)";
/** Part of every word above, or of an address. */
const HINT =
  /pass|pw|pin|otp|senha|seña|clave|wort|woord|sło|ifre|khẩu|secret|token|key|cookie|log|sign|cred|account|user|ssh|auth|zugang|identif|@|пар|ток|клю|[密令パトキ비토]/i;
const SAYS_PASSWORD = new RegExp(PASSWORD, "i");
export const SAYS_LOGIN = new RegExp(`(?:${PASSWORD}|${LOGIN})[^\\n]{0,50}\\s{0,3}$`, "i");

function isStated(value: string, match: RegExpExecArray): boolean {
  const word = match.groups?.word ?? "";
  if (/^(?:pin|otp)/i.test(word)) return /^\d{4,10}$/.test(bare(value));
  if (SAYS_PASSWORD.test(word))
    return (
      isPasswordLike(value) ||
      (isQuoted(value) && !value.includes(" ") && isSecretValue("password", value, true))
    );
  const qualifier = /\w*[ _-]?$/.exec(textBefore(match, 16))?.[0] ?? "";
  const name = /^[a-z]/i.test(word) ? qualifier + word : "token";
  return (
    isSecretValue(name, value, false) && (isKeyLike(value) || !/^[a-z]+(?:[-_][a-z\d]+)+$/.test(bare(value)))
  );
}

/** The second half of "log in as admin / …" or "creds are admin:…". Without the spaces it is more often a path. */
function isPaired(value: string, match: RegExpExecArray): boolean {
  const sample = bare(value);
  if (/[/:=]|^[a-z\d]+(?:[-_.][a-z\d]+)+$|^[\d.]+$/.test(sample)) return false;
  const isPassword = match[0].startsWith(" ")
    ? isPasswordLike(value)
    : isSurelyPassword(value) || /^[a-z]{4,}\d{2,}$/i.test(sample);
  const before = textBefore(match, 80);
  return isPassword && (SAYS_LOGIN.test(before) || /(?:^|\s)(?:admin|root)$/.test(before));
}

const AFTER_A_USER = String.raw`(?: / |[/:])(?<=(?:^|[\s"'\x60(])[\w.@+-]{2,60}["'\x60]?(?: / |[/:]))(?!/)`;

/** Words that a sentence has and a passphrase has not. */
const GRAMMAR =
  /\b(?:an?|the|and|or|but|for|with|from|is|are|was|were|be|been|has|not|no|to|of|in|on|at|by|as|if|it|its|i|we|my|our|your|so|do|does|than|which|should|must|please|que|und|der|die|les|para|pas)\b/i;
const EVERYDAY =
  /\b(?:th(?:at|is|en|em|ey)|wh(?:en|at)|with|from|make|sure|each|user|have|will|does|must|only|some|more|into|just|also|been|need|work|file|code|test|data|page|name|used|very|long|fail|null|true)\b/i;
/** What is said of a password, as against the password. */
const PREDICATE =
  /(?:ed|ing|ly|[ai]ble|less|ive|ful|[ea]nt|[ao]ry|ous|[cn]al|[aeio]ct|[tlmr]ic|valid|tten)$|^(?:pass|non|undef|un[ks]|insec|null|(?:secret|wrong|right|empty|blank|fine|okay|good|gone|lost|same|secure|plain|plaintext|cleartext|clear|simple|random|unique|t?here|still|never|always|stale|reset|sent|shown|kept|known|bcrypt|what|when|where|this|that|below|above|ready|done|private|fake|bad|old|new|again|true|false|string|text|hash|field|input|hidden|broken|taken|given|chosen|stolen|garbage|useless|(?:weak|strong|short|long|safe)e?r?)$)/i;

const FOREIGN_PREDICATE = /^.{0,7}$|(?:[aeot]|ch|ig|en|bar)s?$/;

const lineBefore = (match: RegExpExecArray): string => textBefore(match, 80).split("\n").at(-1) ?? "";

const SAYS_MNEMONIC = /mnemonic|seed|recovery|phrase|wallet|metamask|\bwords\b/i;
const SAYS_GROUPS =
  /(?:pass(?:word|wd|code)?|pwd?|secret|key|token|(?:recovery|backup|setup) codes?|totp|2fa)(?![a-z])[^\n]{0,40}\s{0,3}$/i;

/** A sentence has a comma here and there, and inflects its words. */
function isWordList(words: string): boolean {
  const commas = words.split(",").length - 1;
  return (commas === 0 || commas > 9) && (words.match(/(?:[^e]ed|[^su]s|\w{3}ing)\b/g)?.length ?? 0) < 3;
}

function isChosenWords(value: string, match: RegExpExecArray): boolean {
  const { word = "", sign = "" } = match.groups ?? {};
  const words = bare(value).split(" ");
  if (GRAMMAR.test(value) || isPlaceholder(bare(value)) || words.every((each) => PREDICATE.test(each)))
    return false;
  if (isQuoted(value)) return true;
  if (sign === " to ")
    return words.length === 1 && /\b(?:re)?set |changed? /i.test(lineBefore(match)) && value.length > 5;
  // With only a space between, it is a value in a command that sets up a login, and a noun anywhere else.
  if (sign === " ")
    return (
      words.length === 1 &&
      /^[^\n.,]*\b(?:connect|user(?:name)?|config|set) \S+ $/.test(lineBefore(match)) &&
      !GRAMMAR.test(lineBefore(match))
    );
  if (words.length > 1)
    return (
      /^pass/i.test(word) && !PREDICATE.test(words[0] ?? "") && (words.length > 2 || /phrase/i.test(word))
    );
  // After an English name and a colon, a word may be a variable, which the shapes of settings can tell.
  return (
    value.length > 4 &&
    (/^pass(?:word|wd|phrase|code)?$|^pwd?$/i.test(word)
      ? /is|was/.test(sign)
      : !sign.startsWith(" ") || !FOREIGN_PREDICATE.test(value))
  );
}

/** Credentials as people write them: in a sentence, as plain words, or in groups. */
export const proseShapes = (): Shape[] => [
  {
    kind: "stated-value",
    hint: HINT,
    pattern: new RegExp(`(?<word>${PASSWORD}|${KEY}|${PIN})${OF_WHAT}${IS}${VALUE}`, "gi"),
    accepts: isStated,
  },
  {
    kind: "user-password",
    hint: HINT,
    pattern: new RegExp(AFTER_A_USER + VALUE, "g"),
    accepts: isPaired,
  },
  // A wallet's twelve to twenty-four words, perhaps numbered or in a list.
  {
    kind: "stated-value",
    hint: SAYS_MNEMONIC,
    pattern:
      /\b(?<value>(?:(?!(?:the|and|for|with|are|was|not|but|from|phrase|seed|mnemonic)\b)[a-z]{3,8}\b(?:["']?,?\s{1,9}(?:\d\d?[.)] ?|["'])?(?=[a-z])|(?![^\s"'`.,;)\]]))){12,36})(?<!\s)/g,
    accepts: (value, match) => isWordList(value) && SAYS_MNEMONIC.test(textBefore(match, 120)),
  },
  // An app password, an authenticator's key or a recovery key.
  {
    kind: "stated-value",
    pattern:
      /(?<![\w-])(?<value>[a-zA-Z\d]{4}(?: [a-zA-Z\d]{4}(?![\w-])){3,15}|[A-Z\d]{4,6}(?:-[A-Z\d]{4,6}){3,11}(?![\w-]))/g,
    accepts: (value, match) =>
      !EVERYDAY.test(value) &&
      (/[^aeiouy\s-]{3}|\d[a-z]/i.test(value) || /(?:[=:]| is) ?["']?$/.test(textBefore(match, 5))) &&
      !/^[X-]+$|xxxx|^[\d ]+$/.test(value) &&
      (SAYS_GROUPS.test(textBefore(match, 70)) ||
        (/^[a-z ]{19}$/.test(value) &&
          /mail|smtp|login/i.test(textBefore(match, 90)) &&
          /(?:[^aeiou ]{3}.* ){2}/.test(value))),
  },
  {
    kind: "stated-value",
    hint: /codes?\b/i,
    pattern:
      /(?:backup|recovery) codes?(?: are| is)?:?\s{1,4}(?<value>(?:(?=[a-z-]{0,12}\d)[a-z\d-]{8,24}(?:[\s,]{1,4}(?=[a-z-]{0,12}\d))?){1,16})/gi,
  },
  // Plain words that are all there is to the end of the clause.
  {
    kind: "stated-value",
    hint: new RegExp(PASSWORD, "i"),
    pattern: new RegExp(
      String.raw`(?<word>${PASSWORD})(?: (?:for|to|of|on|d[aeou]|del|für)(?: [^\s,]{1,30}){1,3}?)??(?<sign> (?:is|was|to|ist|es|est|é):? | ?[:=] ?| )` +
        String.raw`(?<value>[a-z][a-z\d!-]{2,40}(?: [a-z\d!-]{2,20}){0,9}?|"[a-z]{4,40}"|'[a-z]{4,40}')(?=[.,;)]?(?:[\r\n]|$)|[.,] | (?:and|but|so|if|btw) )`,
      "gi",
    ),
    accepts: isChosenWords,
  },
];
