export * from "../model/ground.ts";
