import { type Shape, textAfter, textBefore, VALUE } from "./shape.ts";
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

const CONNECTS =
  /(?:auth|log_?in|sign_?in|connect|credential|client|PDO|mysqli)\w{0,30}[ =:]{0,3}[([][^()]*$/i;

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
    (TAKES_A_KEY.test(before) &&
      !/\.(?:get|set|has|del\w*)\([^(]*$/.test(before) &&
      !/^.[\da-f]{8}-/.test(value) &&
      (isKeyLike(value) || isSurelyPassword(value)))
  );
}

/** Passwords that are known by their position: in a connection string, or on a command line. */
export const LOGIN_SHAPES: readonly Shape[] = [
  {
    kind: "url-password",
    hint: AT_HOST,
    pattern: /:\/\/[^\s:/]{0,64}:(?<value>(?:[^\s/]|\/(?!\/)){1,128})(?=@[\w[/])/g,
    accepts: (value) => !isPlaceholder(value) && !/^\d{1,5}\/|^(?:pass(?:word)?|pwd)$/i.test(value),
  },
  // A token in place of the user.
  {
    kind: "url-password",
    hint: AT_HOST,
    pattern: /:\/\/(?<value>[\w-]{20,128})(?=:?@\w)/g,
    accepts: isKeyLike,
  },
  // No scheme: Go's MySQL driver, Oracle, `.pgpass`, and `user:password@host`.
  {
    kind: "url-password",
    hint: AT_HOST,
    pattern: /:(?<=\w:)(?<value>[^\s:]{3,64})(?=@(?:tcp|unix)?[(/])/g,
    accepts: (value) => isGiven(value) && !/^\/\/|^pass(?:word)?$/i.test(value),
  },
  {
    kind: "url-password",
    hint: AT_HOST,
    pattern: /oracle:\w{3,4}:\w{1,30}\/(?<value>[^\s@]{3,64})(?=@)/g,
    accepts: isGiven,
  },
  {
    kind: "url-password",
    hint: /[\d*]:\S/,
    pattern:
      /:(?<=(?:^|\s)[\w.*-]{1,80}:(?:\d{4,5}|\*):(?:[a-z][\w-]{0,40}|\*):[a-z][\w-]{0,40}:)(?<value>\S{4,128})/g,
    accepts: isGiven,
  },
  {
    kind: "url-password",
    hint: AT_HOST,
    pattern:
      /:(?<=(?:^|[\s="'`(])(?!mailto:|npm:|sips?:)[\w.-]{1,40}:)(?<value>[^\s:/]{6,64})(?=@(?!sha\d)[a-z\d][\w.-]{1,80}(?:[:/]|\.[a-z\d]))/g,
    accepts: (value) => isPasswordLike(value) && !/^[a-z]+[._+-][\w.+-]*$/.test(value),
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
    hint: / -[acApPwkNUX]|wandb|lftp|rdp| -\w{0,3}b|--token|AUTH |_user|SETUSER|net use|sqlplus|pdp |SecureString|password|PASSWORD|(?:by|BY) ['"]/,
    pattern: new RegExp(`\\b(?:${PASSWORD_FLAGS.join("|").replaceAll("…", ARGUMENTS)})${VALUE}`, "g"),
    accepts: (value) => isGiven(value) && !/^(?:flag|option|and|with|for|but|the|\d+:\d+)$/.test(bare(value)),
  },
  // Any other command that is given a user too.
  {
    kind: "user-password",
    hint: / -p/i,
    pattern: new RegExp(` -[pP] ${VALUE}`, "g"),
    accepts: (value, match) =>
      isChosen(value) && / (?:-[uUl]|--user(?:name)?)[ =]/.test(textBefore(match, 80) + textAfter(match, 40)),
  },
  // Any short flag, if its value could be nothing else.
  {
    kind: "user-password",
    hint: / -[a-z] /i,
    pattern: / -[apPwkKsStx] ["']?(?<value>[^\s"']{8,129})/g,
    accepts: (value) => isSurelyPassword(value) && /[A-Z]/.test(value) && /\d[a-z]|[!@#$%^&*]/i.test(value),
  },
  // A user and a password as the arguments of a call that connects.
  {
    kind: "user-password",
    pattern: /, ?(?<=["'][\w.@-]{1,60}["'], ?)(?<value>"[^\s"]{6,128}"|'[^\s']{6,128}')(?= ?[,)\]])/g,
    accepts: (value, match) => isChosen(value) && CONNECTS.test(textBefore(match, 160)),
  },
  {
    kind: "named-value",
    hint: /\(/,
    pattern: /(?<=[(,]\s{0,12}b?)(?<value>"[^\n"]{4,200}"|'[^\n']{4,200}')(?=\s{0,12}[,).])/g,
    accepts: isKeyArgument,
  },
  {
    kind: "user-password",
    hint: /echo |printf /,
    pattern: new RegExp(
      `\\b(?:echo|printf)(?: -n)? ${VALUE}(?= ?\\|[^|\\n]{0,80}(?:sudo -S|chpasswd|--password-stdin|--with-token))`,
      "g",
    ),
    accepts: isGiven,
  },
];
