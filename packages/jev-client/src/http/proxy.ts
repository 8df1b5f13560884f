import { JevError } from "./jev-error.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

export const isLoopback = ({ hostname }: URL): boolean =>
  /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])$/.test(hostname);

export interface ProxyServer {
  /** Errors name this and never its value, which may hold a password. */
  readonly variable: string;
  readonly url: URL;
  readonly isSocks: boolean;
  readonly login: { readonly username: string; readonly password: string };
}

export const portOf = ({ port, protocol }: URL): string =>
  port || (protocol === "https:" ? "443" : protocol === "http:" ? "80" : "1080");

/** The first of these variables that is set, in either case. A blank one hides no other. */
function firstSet(names: readonly string[], env: Environment): string | undefined {
  return names.flatMap((name) => [name, name.toUpperCase()]).find((name) => env[name]?.trim());
}

function isExempt(url: URL, env: Environment): boolean {
  const entries = env[firstSet(["no_proxy"], env) ?? ""]?.toLowerCase().match(/[^\s,]+/g) ?? [];
  const names = [`.${url.hostname}`, `.${url.hostname}:${portOf(url)}`];
  return entries.some(
    (entry) => entry === "*" || names.some((name) => name.endsWith(`.${entry.replace(/^\*?\./, "")}`)),
  );
}

function parseProxy(variable: string, value: string): ProxyServer {
  const invalid = (problem: string): JevError =>
    new JevError("invalid_config", `The proxy in ${variable} ${problem}.`, { proxyFault: "proxy_invalid" });
  // curl and git take a bare host and port for an HTTP proxy too.
  const text = value.includes("://") ? value : `http://${value}`;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url?.hostname) throw invalid("is not a URL such as http://host:3128");
  if (!/^(?:https?|socks(?:5h?)?):$/.test(url.protocol))
    throw invalid("must start with http://, https://, socks5:// or socks5h://");
  try {
    const login = { username: decodeURIComponent(url.username), password: decodeURIComponent(url.password) };
    return { variable, url, login, isSocks: url.protocol.startsWith("socks") };
  } catch {
    throw invalid("has a bare % in its user or password. Write it as %25");
  }
}

/** The proxy that the variables name for `url`, if any. Throws a `JevError` for one that cannot be used. */
export function proxyFor(url: URL, env: Environment): ProxyServer | undefined {
  // Loopback may carry a key in plain HTTP, so it never goes by a proxy.
  if (isLoopback(url) || isExempt(url, env)) return undefined;
  const variable = firstSet(
    [...(url.protocol === "https:" ? ["https_proxy"] : []), "http_proxy", "all_proxy"],
    env,
  );
  return variable ? parseProxy(variable, env[variable]?.trim() ?? "") : undefined;
}
