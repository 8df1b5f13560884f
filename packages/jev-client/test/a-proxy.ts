import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";

/** Sends every tunnel to one loopback server, so the made-up host of a test is never looked up. */
export async function startProxyTo(url) {
  const tunnels = [];
  const server = createServer().listen(0, "127.0.0.1");
  server.on("connect", (request, socket) => {
    tunnels.push(request.url);
    socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(new URL(url).port, "127.0.0.1").on("error", () => {})).pipe(socket);
  });
  await once(server, "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, tunnels, close: () => void server.close() };
}
