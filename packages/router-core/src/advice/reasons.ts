export * from "../model/reasons.ts";
