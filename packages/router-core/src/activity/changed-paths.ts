import { hash } from "../hash.ts";

const WIDE_CHANGE = { files: 5, directories: 3 };

const word = (source: string): RegExp => new RegExp(`(?:^|[^a-z])(?:${source})(?![a-z])`);

const SENSITIVE_WORD = word(
  "(?:o|next)?auth[nz]?|authenticat(?:ed?|ion|or)|authori[sz](?:e|ation|er)|security|secrets?|credentials?|permissions?|sandbox" +
    "|log[_-]?(?:in|out)|sign[_-]?(?:in|out|up)|passw(?:or)?ds?|passkeys?|webauthn|2fa|mfa|t?otp|sso|saml|oidc|ldap" +
    "|jwts?|jwks?|csrf|xsrf|xss|cors|csp|rbac|abac|acls?|iam|rls|access[_-]?control|sudoers" +
    "|saniti[sz]e[_-]?html|html[_-]?saniti[sz]er|ciphers?|crypto|cryptography|(?:en|de)crypt(?:ion|or)?|[bs]crypt|argon2|hmac|tls|ssl|keychain|keystore|keyring" +
    "|(?:api|private|signing)[_-]?keys?|(?:access|refresh|bearer|session|api)[_-]?tokens?",
);
// These words have many senses, so they count only beside one that is about access.
const ABOUT_ACCESS = word(
  "(?:admin|roles?|route|access|owner|tenant|bucket|network|trust)[_./-]?(?:guards?|polic(?:y|ies))" +
    "|sessions?[_./-]?(?:store|cookies?|middleware|controller)|(?:verify|webhook)[_-]?signatures?|signature[_-]?verif[a-z]+",
);
/** Where frameworks keep authorisation: policy classes on the server, policy languages, and a folder of guards. */
const ACCESS_BY_CONVENTION =
  /(?:^|\/)policies\/[^/]+\.(?:rb|php|py|exs?|json|sql|ya?ml)$|(?:^|\/)polic(?:y|ies)\.(?:rb|php|py|go|rs|[jt]s|json|sql|ya?ml)$|\.(?:rego|cedar)$|(?:^|\/)guards\/[^/]+[.-]guard\.\w+$/;
const OTHER_SENSE =
  /(?:privacy|cookies?|refunds?|returns?|shipping|legal|terms|retry|cache|retention)[_./-]?polic(?:y|ies)|crypto[_-]?(?:prices?|currenc|charts?|tickers?|markets?)|social[_-]?security|secret[_-]?santa/g;
const SECRET_FILE =
  /(?:^|\/)(?:\.env(?:\.(?!example|sample|template)[\w.-]+)?|id_(?:rsa|ed25519|ecdsa|dsa)|\.htpasswd|\.npmrc|\.netrc|authorized_keys)$|\.(?:pem|key|p12|pfx|jks)$/;
const TEST =
  /(?:^|\/)(?:tests?|__tests__|__mocks__|specs?|e2e|fixtures|(?:[\w-]{1,40}-)?test[_-]?data)\/|(?:^|[./_-])(?:tests?|spec|cy)\.\w+$|(?:^|\/)test_[^/]*$/;
const MAY_BE_TEST = /test|spec|mock|e2e|fixtures|cy\./i;
/** Prose, translations, styles and pictures decide nothing, whatever they are named after. */
const INERT =
  /(?:^|\/)(?:docs?|documentation|locales?|i18n|translations)\/|\.(?:mdx?|rst|adoc|s?css|less|svg|png|jpe?g|gif|webp|ico|snap)$|(?:\.stories|[_-](?:icon|logo|illustration))\.\w+$/;

const inWords = (path: string): string =>
  path
    .replaceAll("\\", "/")
    .replace(/(?<=[a-z])[A-Z]|(?<=[A-Z]{2})[A-Z](?=[a-z])/g, "-$&")
    .toLowerCase();

/** No check could say anything of prose or a picture. */
const NOT_CODE =
  /\.(?:mdx?|mdc|rst|adoc|txt|png|jpe?g|gif|webp|ico|svg|pdf|zip|t?gz|tar|exe)$(?<!(?:CMakeLists|requirements[\w-]{0,20})\.txt)|(?:^|\/)(?:LICENSE|README|CHANGELOG|\.git(?:ignore|keep|attributes))$/i;

const SOURCE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|py|go|rs|rb|php|java|kt|swift|cs|cc?|cpp|h|dart|exs?|sh|sql|s?css|html)$/;

export const isSourcePath = (path: string): boolean => SOURCE.test(path);
export const isCodePath = (path: string): boolean => !NOT_CODE.test(path);
export const isTestPath = (path: string): boolean => MAY_BE_TEST.test(path) && TEST.test(inWords(path));

/** `path` is relative to the project, or a parent folder named `sandbox` would make every file sensitive. */
export function isSensitivePath(path: string): boolean {
  const words = inWords(path).replace(OTHER_SENSE, "-");
  if (TEST.test(words) || INERT.test(words)) return false;
  return [SENSITIVE_WORD, ABOUT_ACCESS, ACCESS_BY_CONVENTION, SECRET_FILE].some((kind) => kind.test(words));
}

/** Whether changes to these files, which are relative to the project, bear on its architecture. */
export const isWideChange = (paths: readonly string[]): boolean =>
  paths.length >= WIDE_CHANGE.files ||
  new Set(paths.map((path) => path.slice(0, path.lastIndexOf("/") + 1))).size >= WIDE_CHANGE.directories;

const IS_ABSOLUTE = /^(?:[a-z]:)?[\\/]/i;
/** Some hosts write to plans and devices through URLs of their own. */
const IS_URL = /^[a-z][\w+-]+:\/\//i;

/** `path` as seen from `folder`, with forward slashes and with no `.` or `..`. */
export function resolvePath(folder: string, path?: string): string {
  const whole = path === undefined ? folder : IS_ABSOLUTE.test(path) ? path : `${folder}/${path}`;
  if (!/\\|\/\.{0,2}(?:\/|$)/.test(whole)) return whole;
  if (path && IS_URL.test(path)) return path;
  const [top = "", ...rest] = whole.split(/[\\/]/);
  const parts: string[] = [];
  for (const part of rest) {
    if (part === "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return [top, ...parts].join("/");
}

/** A path from {@link resolvePath}, relative to the project's resolved root. Undefined if it lies outside. */
export const withinProject = (root: string, path: string): string | undefined =>
  path[root.length] === "/" && path.startsWith(root) ? path.slice(root.length + 1) : undefined;

const ROLE_IN_NAME = /^test_|[_-]?(?:tests?|spec)$/g;

/** A hash of what a file is about: `src/Cart.tsx`, `cart.test.js` and `test_cart.py` are all about `cart`. */
export function subjectOf(path: string): number {
  const [name = ""] = path.slice(path.lastIndexOf("/") + 1).split(".", 1);
  return hash(name.toLowerCase().replace(ROLE_IN_NAME, ""));
}
