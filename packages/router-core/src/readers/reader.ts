export * from "../reading/reader.ts";
