import { isSecretValue } from "./names.ts";
import { type Shape, textBefore, VALUE } from "./shape.ts";
import { bare, isKeyLike, isPasswordLike, isQuoted, isSurelyPassword } from "./values.ts";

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

/** Credentials as people write them in a sentence. */
export const PROSE_SHAPES: readonly Shape[] = [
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
];
