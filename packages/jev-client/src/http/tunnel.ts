import type { Socket } from "node:net";
import { JevError } from "./jev-error.ts";
import { type ProxyServer, portOf } from "./proxy.ts";
import { systemCodeOf } from "./transport.ts";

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
