import type { Socket } from "node:net";
import { JevError } from "./jev-error.ts";
import { type Environment, isLoopback, systemCodeOf } from "./transport.ts";

interface ProxyServer {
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

export const bareHostOf = ({ hostname }: URL): string => hostname.replace(/^\[|\]$/g, "");

/** Asks an HTTP proxy for a tunnel. Rejects with its `status` if it refuses. */
async function askHttpProxy(socket: Socket, { url, login }: ProxyServer, target: URL): Promise<void> {
  const { default: Client } = await import("undici/lib/dispatcher/client.js");
  const authority = `${target.hostname}:${portOf(target)}`;
  const basic = Buffer.from(`${login.username}:${login.password}`).toString("base64");
  const headers = { host: authority, ...(login.username && { "proxy-authorization": `Basic ${basic}` }) };
  return new Promise((resolve, reject) => {
    new Client(url.origin, {
      headersTimeout: 0,
      connect: (_, done) =>
        queueMicrotask(() => (socket.destroyed ? done(new Error("closed"), null) : done(null, socket))),
    }).dispatch(
      { method: "CONNECT", path: authority, headers },
      {
        onRequestStart() {},
        onRequestUpgrade: (_, status) => (status >= 200 && status < 300 ? resolve() : reject({ status })),
        onResponseError: (_, error) => reject(error),
      },
    );
  });
}

/** The proxy looks the name up, whichever way the scheme is spelt. */
async function askSocksProxy(socket: Socket, { login }: ProxyServer, target: URL): Promise<void> {
  const { Socks5Client } = (await import("undici/lib/core/socks5-client.js")).default;
  return new Promise((resolve, reject) => {
    if (socket.destroyed) return reject(socket.errored);
    const socks = new Socks5Client(socket, login);
    socks.on("error", reject).on("close", reject).on("connected", resolve);
    socks.on("authenticated", () => socks.connect(bareHostOf(target), Number(portOf(target))));
    socks.handshake();
  });
}

function proxyError(error: unknown, { variable }: ProxyServer, target: URL): JevError {
  const { status } = (error ?? {}) as { status?: number };
  const code = systemCodeOf(error);
  if (status === 407 || code?.startsWith("UND_ERR_SOCKS5_AUTH")) {
    return new JevError(
      "invalid_config",
      `The proxy in ${variable} wants a user and password, or refused them${status ? " (HTTP 407)" : ""}. Put them in its URL, as user:password@host.`,
      { status, proxyFault: "proxy_login" },
    );
  }
  const cause = status ? `HTTP ${status}` : code;
  return new JevError(
    "connection",
    `The proxy in ${variable} gave no connection to ${target.host}${cause ? ` (${cause})` : ""}.`,
    { proxyFault: "proxy_failed" },
  );
}

/** A socket that leads through the proxy to `target`. Every failure on the way names the proxy's variable. */
export async function openTunnel(
  proxy: ProxyServer,
  target: URL,
  dial: (url: URL) => Promise<Socket>,
): Promise<Socket> {
  let socket: Socket | undefined;
  try {
    socket = await dial(proxy.url);
    await (proxy.isSocks ? askSocksProxy : askHttpProxy)(socket, proxy, target);
    return socket;
  } catch (error) {
    socket?.destroy();
    throw proxyError(error, proxy, target);
  }
}
