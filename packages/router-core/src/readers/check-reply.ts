export * from "../reading/check-reply.ts";
