import { PASSWORD } from "./prose.ts";
import { type Shape, textBefore } from "./shape.ts";
import { bare, isPlaceholder, isQuoted } from "./values.ts";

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

/** Secrets that are made of plain words, or are written in groups. */
export const WORD_SHAPES: readonly Shape[] = [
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
