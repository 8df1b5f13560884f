export * from "../../evaluation/rate.ts";
