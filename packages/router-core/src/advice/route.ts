export * from "../model/route.ts";
