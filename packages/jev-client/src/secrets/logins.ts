import { type Shape, textAfter, textBefore, VALUE } from "./scan.ts";
import { bare, isKeyLike, isPasswordLike, isPlaceholder, isSurelyPassword } from "./values.ts";

/** The same letter is a port or a path elsewhere, so a short flag counts only after its command. */
const PASSWORD_FLAGS = [
  "sshpass(?: -[ve])? -p ?",
  "(?:mysql|mariadb)[\\w-]{0,8}… -p",
  "(?:(?:docker|podman|nerdctl|buildah|skopeo|oras|registry|az|oc|cf) login|mongo(?:sh|dump|restore|export|import)?|unlock-keychain)… -p ?",
  "(?:redis|valkey|keydb)-(?:cli|benchmark)… (?:-a|AUTH) ",
  "(?:sqlcmd|bcp|[oi]sql|ipmitool|mosquitto_[ps]ub|unzip|zip)… -P ?",
  "(?:ldap[a-z]{3,6}|add-generic-password)… -w ?",
  "(?:7za?|rar|unrar) [aext]… -p",
  "htpasswd -\\w{0,3}b\\w{0,3} \\S{1,80} \\S{1,40} ",
  "openssl… (?:-k |-pass(?:in|out)? pass:)",
  "ssh-keygen… -[NP] ",
  "snmp[a-z]{3,8}… -[cAX] ",
  "(?:smbclient|rpcclient)… -U ?[\\w./\\\\-]{1,60}%",
  "(?:sqlplus|expdp|impdp)(?: -\\w)? \\w{1,30}/",
  "(?:add_user|change_password|ACL SETUSER) \\S{1,60} (?:on >)?",
  "net user \\S{1,60} (?![/*])",
  "net use… /(?:user|USER):\\S{1,60} (?!/)",
  "kubeadm… --token |wandb login (?=[\\da-f]{40})|lftp… -u [\\w.@-]{1,60},|[xw]l?freerdp3?… /p:",
  "ConvertTo-SecureString(?: -String)? ",
  "machine \\S{1,80}\\s{1,9}login \\S{1,80}\\s{1,9}password ",
  "(?:identified(?: with \\w{1,30})? by|IDENTIFIED(?: WITH \\w{1,30})? BY|with password|(?:WITH|LOGIN|ENCRYPTED) PASSWORD) (?=['\"])",
  "(?:echo|printf)(?: -n)? (?=[^|\\n]{1,140}\\|[^|\\n]{0,80}(?:sudo -S|chpasswd|--password-stdin|--with-token))",
];
/** `…` above: other arguments of the same command, perhaps over continued lines. */
const ARGUMENTS = "(?:(?: {1,8}| \\\\\\r?\\n {0,12})[^\\s|;&]{1,80}){0,12}?(?: \\\\\\r?\\n {0,12})?";

const AT_HOST = /\S@/;

const isGiven = (value: string): boolean =>
  bare(value).length > 2 && !value.startsWith("-") && !isPlaceholder(bare(value));

/** Not a port, a path, a name with hyphens or a version. */
const isChosen = (value: string): boolean =>
  isKeyLike(value) ||
  (isPasswordLike(value) && !/^[\d:]+$|[/:]|^[a-z\d]+(?:[-_.][a-z\d]+)+$|^[a-z]+\d$/.test(bare(value)));

/** A call that connects, up to the user that its password follows. */
const CONNECTS =
  /(?:auth|log_?in|sign_?in|connect|credential|client|PDO|mysqli)\w{0,30}[ =:]{0,3}[([][^()]*["'][\w.@-]{1,60}["'], ?$/i;
/** Calls that take a key. For those of the first kind, even a plain word is one. */
const SIGNS =
  /(?:(?:jwt|jws|jsonwebtoken)\.(?:sign|verify|encode|decode)\([^\n;]{1,120},|createHmac\([^,]{1,20},|hmac\.new\(|cookieParser\(|SignedString\(|HMAC\d{3}\(|\.signWith\([^\n;]{0,60}) ?(?:b|\[\]byte\()?$/i;
const TAKES_A_KEY =
  /(?:sign(?!al)|verify|hmac|crypt|cipher|fernet|\baes|jwt|secret|key(?:spec|for)?\b|auth|login|password|credential|client|stripe|openai|totp)\w{0,20}(?:\.\w{1,20})?\((?:[^\n;()]|\([^\n()]{0,60}\)){0,120}(?:\w\()?$/i;

function isKeyArgument(value: string, match: RegExpExecArray): boolean {
  const before = textBefore(match, 180);
  if (!isGiven(value) || /^["'](?:hex|binary|ascii|secret|key)["']$/.test(value)) return false;
  return (
    SIGNS.test(before) ||
    (CONNECTS.test(before) && isChosen(value)) ||
    (TAKES_A_KEY.test(before) &&
      !/\.(?:get|set|has|del\w*)\([^(]*$/.test(before) &&
      !/^.[\da-f]{8}-/.test(value) &&
      (isKeyLike(value) || isSurelyPassword(value)))
  );
}

const BEFORE_A_HOST = /(?::(?<=\w:)|oracle:\w{3,4}:\w{1,30}\/)(?<value>[^\s:]{3,64})(?=@)/g;

/** `user:password@host` with no scheme. In a database driver's own syntax, even a plain word counts. */
function isBeforeItsHost(value: string, match: RegExpExecArray): boolean {
  const host = textAfter(match, 84);
  if (match[0].startsWith("oracle") || /^@(?:tcp|unix)?[(/]/.test(host))
    return isGiven(value) && !/^\/\/|^pass(?:word)?$/i.test(value);
  return (
    /(?:^|[\s="'`(])(?!mailto$|npm$|sips?$)[\w.-]{1,40}$/.test(textBefore(match, 42)) &&
    /^@(?!sha\d)[a-z\d][\w.-]+(?:[:/]|\.[a-z\d])/.test(host) &&
    isPasswordLike(value) &&
    !/\/|^[a-z]+[._+-][\w.+-]*$/.test(value)
  );
}

/** After any other command's flag, a value must be nothing else, or be a `-p` that comes with a user. */
function isFlagged(value: string, match: RegExpExecArray): boolean {
  const around = textBefore(match, 80) + textAfter(match, 40);
  if (/^ -p/i.test(match[0]) && / (?:-[uUl]|--user(?:name)?)[ =]/.test(around)) return isChosen(value);
  return isSurelyPassword(value) && /[A-Z]/.test(value) && /\d[a-z]|[!@#$%^&*]/i.test(value);
}

/** Passwords that are known by their position: in a connection string, or on a command line. */
export const loginShapes = (): Shape[] => [
  // In a URL, the password after the user, or a token in place of both.
  {
    kind: "url-password",
    hint: AT_HOST,
    pattern:
      /:\/\/(?<user>[^\s:/]{0,64}:|(?=[\w-]{20,128}:?@))(?<value>(?:[^\s/]|\/(?!\/)){1,128})(?=@[\w[/])/g,
    accepts: (value, match) =>
      match.groups?.user
        ? !isPlaceholder(value) && !/^\d{1,5}\/|^(?:pass(?:word)?|pwd)$/i.test(value)
        : isKeyLike(value),
  },
  { kind: "url-password", hint: AT_HOST, pattern: BEFORE_A_HOST, accepts: isBeforeItsHost },
  // A line of `.pgpass`.
  {
    kind: "url-password",
    hint: /[\d*]:\S/,
    pattern:
      /:(?<=(?:^|\s)[\w.*-]{1,80}:(?:\d{4,5}|\*):(?:[a-z][\w-]{0,40}|\*):[a-z][\w-]{0,40}:)(?<value>\S{4,128})/g,
    accepts: isGiven,
  },
  {
    kind: "user-password",
    pattern:
      /(?<!\S)(?:-[uU] ?|-a |--(?:proxy-)?user[ =]|--auth[ =])["']?[\w.@-]{1,64}:(?<value>[^\s"']{1,129})/g,
    // For a container, `-u` names a user and a group.
    accepts: (value, match) =>
      isGiven(value) &&
      !/^\/|^\d{1,5}$|^root$/.test(value) &&
      (!match[0].startsWith("-a") || /\bhttps? /.test(textBefore(match, 80))) &&
      !/\b(?:docker|podman) (?!.*\bcurl )/.test(textBefore(match, 80)),
  },
  {
    kind: "user-password",
    hint: / -[acApPwkNUX]|wandb|lftp|rdp| -\w{0,3}b|AUTH |_user|SETUSER|net use|sqlplus|pdp |SecureString|password|PASSWORD|(?:by|BY) ['"]|sudo -S|chpasswd|-token/,
    pattern: new RegExp(`\\b(?:${PASSWORD_FLAGS.join("|").replaceAll("…", ARGUMENTS)})${VALUE}`, "g"),
    accepts: (value) => isGiven(value) && !/^(?:flag|option|and|with|for|but|the|\d+:\d+)$/.test(bare(value)),
  },
  {
    kind: "user-password",
    hint: / -[a-z] /i,
    pattern: new RegExp(` -[apPwkKsStx] ${VALUE}`, "g"),
    accepts: isFlagged,
  },
  {
    kind: "named-value",
    hint: /[([]/,
    pattern: /(?<=[(,]\s{0,12}b?)(?<value>"[^\n"]{4,200}"|'[^\n']{4,200}')(?=\s{0,12}[,).\]])/g,
    accepts: isKeyArgument,
  },
];
