import type { Shape } from "./scan.ts";
import { isKeyLike, isPlaceholder } from "./values.ts";

/** Prefixes that say by themselves that a token follows. */
const SURE_PREFIX =
  "sk-|[sr]k_(?:live|test|prod)_|whsec_|gh[pousr]_|github_pat_|gl(?:pat|rt|dt|ptt|cbt|oas|soat)-|xox[abceprs][-.]|xapp-|" +
  "npm_|pypi-|hf_|gsk_|AIza|GOCSPX-|ya29\\.|SG\\.|sq0(?:atp|csp)-|hv[sbr]\\.|ops_eyJ|AGE-SECRET-KEY-|do[opr]_v1_|" +
  "shp(?:at|ca|pa|ss)_|dckr_pat_|lin_api_|pscale_(?:tkn|pw)_|sb_secret_|sntry[su]_|tskey-|xkeysib-|PMAK-|ATATT|NRAK-";
/** Prefixes that also open ordinary names, so what follows must be random. */
const SHORT_PREFIX =
  "sk_|sbp_|xai-|pplx-|r8_|re_|nvapi-|tvly-|pcsk_|lsv2_|gl(?:sa|c)_|ntn_|secret_|figd_|nfp_|rnd_|pul-|key-|pat-|" +
  "dapi|dp\\.(?:pt|st|sa)\\.|rubygems_|fm2_|AKCp|sq[apu]_|EAA[A-Z]|1//0|sl\\.|[A-Za-z\\d]{14}\\.atlasv1\\.";
/** Tokens of a fixed form. */
const FORMS = [
  /(?:AKIA|ASIA|ABIA|ACCA)(?![A-Z\d]{9}EXAMPLE)[A-Z\d]{16}/, // AWS
  /LTAI[A-Za-z\d]{12,20}|AKID[A-Za-z\d]{32}/, // Alibaba, Tencent
  /[sbr]\.(?=\w{0,22}(?:\d[A-Za-z]|[A-Z]{3}))[A-Za-z\d]{24}(?![(.])/, // Vault, before 1.10
  /[\w~.-]{3}\dQ~[\w~.-]{31,34}/, // Azure AD
  /A3-[A-Z\d]{6}(?:-[A-Z\d]{5,11}){4,5}/, // 1Password's account key
  /SK[\da-f]{32}|[\da-f]{32}-us\d\d?/, // Twilio, Mailchimp
  /(?:bot)?\d{8,10}:AA[\w-]{32,34}/, // Telegram
  /[MNO][\w-]{23,25}\.[\w-]{6}\.(?=[\w-]{0,37}\d)[\w-]{27,38}/, // Discord
  /\$(?:2[aby]|apr1|argon2id?|[156y])\$[\w$./+=,]{20,128}/, // a password's hash, as in htpasswd and shadow
];
/** To the end of the block or, if that is missing, of the text. */
const PRIVATE_KEYS = [
  /-{4,5} ?BEGIN [A-Z\d ]{0,20}PRIVATE KEY[\s\S]*?(?:-{4,5} ?END [A-Z\d ]{1,40}-{4,5}|$)/,
  /PuTTY-User-Key-File-\d[\s\S]*?(?:Private-MAC: \w*|$)/,
  /LS0tLS1CRUdJTi[A-Za-z\d]{0,24}(?:UFJJVkFURSBLRV|BSSVZBVEUgS0VZ|QUklWQVRFIEtFW)[\w+/=]*/, // in Base64, at each alignment
];

const anyOf = (forms: readonly RegExp[], before = "", after = ""): RegExp =>
  new RegExp(`${before}(?<value>${forms.map((form) => form.source).join("|")})${after}`, "g");

const LONG_WORD = /[\w.$~+/=-]{15}/;

const isFilledIn = (value: string): boolean =>
  !isPlaceholder(value.slice(0, 300)) && !/[-_]your/i.test(value);

/** Credentials that need no name beside them. */
export const vendorShapes = (): Shape[] => [
  // Code and error messages quote a key's first line with nothing under it.
  {
    kind: "private-key",
    pattern: anyOf(PRIVATE_KEYS),
    accepts: (value) => /[A-Za-z\d+/]{20}|MII/.test(value),
  },
  {
    kind: "known-token",
    hint: LONG_WORD,
    pattern: new RegExp(
      `(?<![A-Za-z\\d])(?<value>(?:${SURE_PREFIX})[\\w.-]{12}[\\w.-]*(?:[+/][\\w+/-]{8}[\\w+/-]*)?=*)`,
      "g",
    ),
    // `npm_config_registry` and `sk-learn-examples` are words; a token has digits or a long run.
    accepts: (value) =>
      /\d.{0,200}\d|[A-Za-z\d]{16}|(?:[a-z][A-Z].{0,20}){3}|(?:[A-Z][^A-Z]{0,4}){6}/.test(
        value.slice(4, 300),
      ) && !/x{8}|your|^[a-z]+(?:[-_.][a-z]{1,12}\d?|[-_.]\d{1,4}){3,}$/i.test(value.slice(0, 300)),
  },
  {
    kind: "known-token",
    hint: LONG_WORD,
    pattern: new RegExp(`(?<![\\w+/.-])(?<value>(?:${SHORT_PREFIX})[\\w+/=-]{20}[\\w+/=.-]*)`, "g"),
    accepts: (value) => isKeyLike(value) && isFilledIn(value),
  },
  { kind: "known-token", hint: LONG_WORD, pattern: anyOf(FORMS, "(?<![A-Za-z\\d])", "(?![A-Za-z\\d])") },
  {
    kind: "jwt",
    hint: LONG_WORD,
    pattern: /(?<![A-Za-z\d])(?<value>eyJ[\w.-]*)/g,
    accepts: (value) => /^[\w-]{10,}\.(?:[\w-]{8,}\.|\.[\w-]{8})/.test(value),
  },
  {
    kind: "webhook",
    pattern:
      /(?:hooks\.slack\.com\/(?:services|workflows|triggers)|discord(?:app)?\.com\/api\/webhooks|office\.com\/webhookb2|alchemy(?:api)?\.\w{2,3}\/v2|infura\.io(?:\/ws)?\/v3|quiknode\.pro|hc-ping\.com|hook\.\w{2,4}\.make\.com|hooks\.zapier\.com\/hooks\/catch)\/(?<value>[\w/@-]{12,300})/g,
    accepts: isFilledIn,
  },
  // The form of an AWS secret key.
  {
    kind: "known-token",
    hint: LONG_WORD,
    pattern: /(?<![\w+/.-])(?<value>[A-Za-z\d+/]{40})(?![\w+/=-])/g,
    accepts: (value) => /[+/]/.test(value) && /^(?=.*\d)(?=.*[a-z])(?:[^A-Z]*[A-Z]){12}/.test(value),
  },
];
