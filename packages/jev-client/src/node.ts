export type { NodeTransportOptions } from "./transport/node-transport.ts";
export { createNodeTransport } from "./transport/node-transport.ts";
