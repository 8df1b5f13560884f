export * from "../reading/unavailable-reader.ts";
