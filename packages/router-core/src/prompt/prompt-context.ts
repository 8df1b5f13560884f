export * from "../model/prompt-context.ts";
