export { nodeWorkspace } from "./loss/node-workspace.ts";
