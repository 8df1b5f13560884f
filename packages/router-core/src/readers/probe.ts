export * from "../reading/probe.ts";
