import type { Socket } from "node:net";
import type { Client } from "undici";
import { bareHostOf, openTunnel, portOf, proxyFor } from "./proxy.ts";
import type { Environment } from "./transport.ts";

/** Carries one request at a time, and connects when it has to. */
export interface Connection {
  readonly client: Client;
  /** Keeps it for the next request. */
  release(): void;
  /** Closes its sockets at any stage, so that nothing holds the process open. */
  destroy(): void;
}

// The client's deadline is the only limit on time. Agents call in bursts, so a connection is worth keeping.
const KEEPING = { keepAliveTimeout: 60_000, headersTimeout: 0, bodyTimeout: 0 };

/**
 * Gives an idle connection to the origin of `target`, or a new one. undici's own pool and proxy agents will not do:
 * they cannot give up a socket that is still connecting, or waiting for a proxy or for TLS.
 */
export async function openConnections(target: URL, env: Environment): Promise<() => Connection> {
  const proxy = proxyFor(target, env);
  const [{ default: Client }, { default: buildConnector }] = await Promise.all([
    import("undici/lib/dispatcher/client.js"),
    import("undici/lib/core/connect.js"),
  ]);
  const connector = buildConnector({
    timeout: 0,
    rejectUnauthorized: env.NODE_TLS_REJECT_UNAUTHORIZED !== "0",
  });
  const idle: Connection[] = [];

  function create(): Connection {
    let sockets: Socket[] = [];

    function dial(url: URL, httpSocket?: Socket): Promise<Socket> {
      return new Promise((resolve, reject) => {
        if (client.destroyed) throw new Error("The request was given up.");
        const { host, protocol } = url;
        const address = { host, protocol, hostname: bareHostOf(url), port: portOf(url), httpSocket };
        const socket = connector(address, (...[error]) => (error ? reject(error) : resolve(socket)));
        sockets.push(socket);
      });
    }
    async function connect(): Promise<Socket> {
      sockets = [];
      if (!proxy) return dial(target);
      const tunnel = await openTunnel(proxy, target, dial);
      return target.protocol === "https:" ? dial(target, tunnel) : tunnel;
    }

    const client = new Client(target.origin, {
      ...KEEPING,
      connect: (_, done) =>
        void connect().then(
          (socket) => done(null, socket),
          (error) => done(error, null),
        ),
    });
    const connection: Connection = {
      client,
      release: () => void idle.push(connection),
      destroy() {
        client.destroy(() => {});
        for (const socket of sockets.toReversed()) socket.destroy();
      },
    };
    return connection;
  }

  return () => idle.pop() ?? create();
}
