export { weightedLength } from "./clip.ts";
