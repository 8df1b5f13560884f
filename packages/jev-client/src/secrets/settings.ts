import { type Shape, type Span, textAfter, textBefore, VALUE } from "./scan.ts";
import {
  bare,
  isKeyLike,
  isPlaceholder,
  isQuoted,
  isSecretValue,
  looksRandom,
  NAME_HINT,
  NAMES_AN_ID,
} from "./values.ts";

/** The scan stops only at a hint, and reads the whole name backwards from its end. */
const NAME = String.raw`(?:${NAME_HINT})[\w-]{0,30}(?![\w-])(?<=(?<name>[\w.-]{2,60}))`;
/** Code with or without a type, a default in a shell or after `||`, aligned config, and Markdown. */
const SIGN = String.raw`(?: #?\d\d?)?["'\x60]?[\])*]{0,2}(?:: ?[&\w]{1,12} ?(?==)| string (?==))?[ \t]{0,24}(?:=>|:[=-]|\?=|[:=]|(?:\|\||\?\?|or)(?= ["']))(?:\*\*(?= ))?(?![=:])`;
/** A value may stand on the next line, as a YAML block or in quotes. */
const GAP = String.raw`(?: ?[|>]-?\r?\n[ \t]{1,24}|\s{1,24}(?=")|[ \t]{0,24})(?:[bru@](?=["']))?`;
/** `"name": NAME, …, "value":` in cookie exports, HAR files, Kubernetes, Terraform and XML attributes. */
const VALUE_FIELD = String.raw`(?:(?:["'](?: ?:? ?\{)?| ?[:=]? ?\{)[^{}<>]{0,300}?|:?\s{1,24}(?:(?:type|description|required|noecho|sensitive|m(?:in|ax)length|allowedpattern): .{1,120}[\r\n]\s{0,24}){0,6})(?<![\w-])(?:value|default(?:Value)?)["']?[ \t]{0,12}[:=] ?`;
/** What a lookup falls back on: `${NAME:-…}`, `getenv("NAME", …)`, `env.NAME || …`. */
const FALLBACK = String.raw`["']?\$\{[\w.-]{1,60}?(?::[-=]?|-)|[\w.:$]{1,60}(?:[([]["'][\w.-]{1,60}["'][)\]]?)?(?:(?<=["']), ?(?:default ?[=:] ?)?| (?:\|\||\?\?|\?:|or) )(?=["'])`;
/** An XML element, a plist, a call's arguments and a table's cell. */
const BRACKET = String.raw`"?>\s{0,24}(?:<!\[CDATA\[)?|</key>\s{0,24}<string>|["'], ?(?=["'])|\((?=["'])|[ \t]{1,24}\|[ \t]{1,24}`;

/** In `a=b=c=d=e` each link is judged under its own name. */
const CHAIN = /^(?:[\w-]+=){3}\w/;
const PIPES = /(?:\{\{|\b(?:cat|grep|echo) )[^}\n]*$/;

const nameOf = (match: RegExpExecArray): string => match.groups?.name ?? "";
const isSecretLiteral = (value: string, match: RegExpExecArray): boolean =>
  isSecretValue(nameOf(match), value, true);

/** A bare word is a value in `A=word` and at the end of a line of config. In code it is a variable. */
function isAssigned(value: string, match: RegExpExecArray): boolean {
  if (!isQuoted(value) && CHAIN.test(value)) return false;
  if (match.groups?.sign === ":" && /\barn:[\w:-]*$/.test(textBefore(match, 70))) return false;
  // In psql, `:'name'` is a variable.
  if (/^\w+ :'[a-z_]+'$/i.test(match[0])) return false;
  const after = textAfter(match, 3);
  const isTight = match.groups?.sign === "=" && match[0].endsWith(`=${value}`) && !after.startsWith(",");
  const endsLine = /^ ?(?:$|[\r\n#])/.test(after) && !/[.?]$|^[A-Z][a-z]+[A-Z]/.test(value);
  return isSecretValue(
    nameOf(match),
    value,
    isQuoted(value) || ((isTight || endsLine) && !value.endsWith(")")),
  );
}

/** A plain word counts in `<password>…</password>`, `define("DB_PASSWORD", "…")` and `setPassword("…")`, not in a list. */
function isBracketed(value: string, match: RegExpExecArray): boolean {
  const after = textAfter(match, 30).trimStart();
  // With no closing tag, `<password>` is a placeholder.
  if (match[0].slice(0, -value.length).includes(">") && !after.startsWith("</")) return false;
  // After a command or in a template, `|` is a pipe and no cell's border.
  if (/^[\w-]+\s+\|/.test(match[0]) && PIPES.test(textBefore(match, 80))) return false;
  const isSet = isQuoted(value) && after.startsWith(")") && /^[A-Z_]+$|(?:^|\.)set/.test(nameOf(match));
  return isSecretValue(nameOf(match), value, after.startsWith("</") || isSet);
}

const PASSWORD_OPTION = /^--?[\w.-]*pass(?:word|wd|phrase)$|^requirepass$/;
const ABOUT_AN_OPTION = /^(?:[a-z]{1,5}|option|argument|parameter|should|instead|switch|prompt|because)\W?$/;
const NOT_AN_EVERYDAY_WORD = /pass(?:word|wd|phrase|code)$|pwd?$|^-|[a-z]_[a-z]/i;

/** With only a space between: flags, `ENV`, `redis.conf`, `config set`, and plain speech. */
function isNextWord(value: string, match: RegExpExecArray): boolean {
  const name = nameOf(match);
  // The word before a bare "key" says what kind it is.
  if (/^(?:key|token)$/i.test(name) && NAMES_AN_ID.test(textBefore(match, 50) + name)) return false;
  const isLiteral = PASSWORD_OPTION.test(name) && !ABOUT_AN_OPTION.test(value);
  return (
    isSecretValue(name, value, isLiteral) &&
    (isLiteral || NOT_AN_EVERYDAY_WORD.test(name) || isKeyLike(value))
  );
}

const IN_COOKIES =
  /(?:cookies?["']?\]?[:=, ]{1,3}|\s-b )["']?(?:[\w.-]{1,60}=[^\s;]{0,200}; ?){0,12}[\w.-]{1,60}$/i;

/** A cookie that is named for a session is one, however short. So is a long random one, whatever it is called. */
function isSessionCookie(value: string, match: RegExpExecArray): boolean {
  if (!/(?:sess(?:ion)?_?(?:id)?|sid|token|auth)$/i.test(nameOf(match)))
    return isKeyLike(value) && IN_COOKIES.test(textBefore(match, 1000));
  const isCookie = /(?:cookies?\W|\s-b ).*$|(?:JSESSION|PHPSESS)ID$/i.test(textBefore(match, 1000));
  return isCookie && !isPlaceholder(value) && /\d|[a-z][A-Z]|^[A-Z]+$/.test(value);
}

const hint = new RegExp(NAME_HINT, "i");
const named = (between: string, accepts: typeof isAssigned): Shape => ({
  kind: "named-value",
  hint,
  pattern: new RegExp(`${NAME}(?:${between})${VALUE}`, "gi"),
  accepts,
});

const LINE = /.+/g;
const COLUMNS_READ = 64;

/** The cells of a CSV file or a table, judged by the head of their column, however far above that is. */
function* cellsUnderSecretNames(text: string): Generator<Span> {
  let head: { mark: string; names: string[] } | undefined;
  for (const { 0: line, index } of text.matchAll(LINE)) {
    if (!head || !line.includes(head.mark)) {
      // A database's client rules off the head with a line that has no mark.
      if (/^[-+= ]+$/.test(line)) continue;
      const mark = /[|\t]/.exec(line)?.[0] ?? (line.includes(",") ? "," : ";");
      const names = line.split(mark, COLUMNS_READ).map((name) => bare(name.trim()));
      head = names.length > 1 ? { mark, names } : undefined;
      continue;
    }
    let start = index;
    for (const [column, cell] of line.split(head.mark, COLUMNS_READ).entries()) {
      const [name = "", value] = [head.names[column], cell.trim()];
      const from = start + cell.indexOf(value);
      if (/^[\w -]{2,30}$/.test(name) && !value.includes(" ") && isSecretValue(name, value, false))
        yield [from, from + value.length];
      start += cell.length + 1;
    }
  }
}

const IS_SECRET = /\bkind"?: ?["']?Secret\b/;
const DATA = /^( *)"?(?:data|stringData)"?:(?: \{)?\s*$/;
const ENTRY = /^( *)(?:["']?[\w.-]+["']?:(?: +|$))?/;

/** Every value of a Kubernetes Secret, whatever its key is called. */
function* valuesOfSecrets(text: string): Generator<Span> {
  let start = 0;
  for (const document of text.split(/^(?=---)/m)) {
    let depth: number | undefined;
    for (const { 0: line, index } of IS_SECRET.test(document) ? document.matchAll(LINE) : []) {
      const [key = "", indent = ""] = ENTRY.exec(line) ?? [];
      const value = line.slice(key.length).trimEnd();
      const from = start + index + key.length;
      if (depth === undefined || indent.length <= depth) depth = DATA.exec(line)?.[1]?.length;
      else if (value.length > 3 && !value.startsWith("#") && !isPlaceholder(bare(value)))
        yield [from, from + value.length - Number(value.endsWith(","))];
    }
    start += document.length;
  }
}

/** A name with its value, in config files, code, headers, cookies and the query of a URL. */
export const settingShapes = (): Shape[] => [
  {
    kind: "auth-header",
    hint: /bearer|authorization/i,
    pattern:
      /\b(?:bearer|authorization["']?\]?[:=, ]{1,3}["']?(?:basic|token|bot|api-?key|key|oauth|ssws|negotiate|ntlm))[ +]{1,4}(?<value>[\w.~+/=|:-]{8,129})/gi,
    accepts: (value, match) =>
      isSecretValue("api key", value, /^authorization/i.test(match[0])) ||
      /^[a-z]{20}/i.test(value) ||
      (/basic/i.test(match[0]) && /[a-z][A-Z]/.test(value)),
  },
  {
    kind: "auth-header",
    hint: /cookie|-b |sess/i,
    pattern: /=(?<=(?<name>[\w.-]{1,60})=)(?<value>[^\s;"']{6,129})/g,
    accepts: isSessionCookie,
  },
  // Long random ones in a browser's export and in `cookies.txt`.
  {
    kind: "auth-header",
    pattern: /(?:"value": ?"|\t(?:TRUE|FALSE)\t\d{1,12}\t\S{1,60}\t)(?<value>[^\s"]{16,129})/g,
    accepts: (value, match) =>
      isKeyLike(value) &&
      /\tTRUE|\tFALSE|"(?:httpOnly|sameSite)"/.test(
        textBefore(match, 300) + match[0] + textAfter(match, 300),
      ),
  },
  named(`(?<sign>${SIGN})${GAP}`, isAssigned),
  named(
    `${SIGN}${GAP}(?:${FALLBACK})`,
    (value, match) => !value.startsWith("?") && isSecretLiteral(value, match),
  ),
  named(VALUE_FIELD, isSecretLiteral),
  named(BRACKET, isBracketed),
  named("[ \\t]{1,24}(?![-=:])", isNextWord),
  // Parameters that let the bearer of a URL in, and whose names say so only there.
  {
    kind: "named-value",
    pattern: /[?&#](?:code|app_?id|hmac|ticket|jwt|otp|rlkey)=(?<value>[^\s&"']{16,129})/g,
    accepts: isKeyLike,
  },
  {
    kind: "env-value",
    pattern: /\b(?<name>[A-Z][A-Z\d_]{2,40})=["']?(?<value>[^\s"']{16,129})/g,
    accepts: (value, match) =>
      !/(?:ID|SHA\d*|HASH|SUM|DIGEST|TAG|NAME|PATH|DIR|(?:PUBLIC|PUBLISHABLE|SITE)_KEY)$/.test(
        nameOf(match),
      ) && looksRandom(value),
  },
  // Values whose name stands some lines above them.
  {
    kind: "named-value",
    hint: /(?:pass(?:word|wd)?|pwd|secret|token|key)"? {0,40}[,;|\t\r\n]/i,
    scan: cellsUnderSecretNames,
  },
  { kind: "named-value", hint: IS_SECRET, scan: valuesOfSecrets },
];
