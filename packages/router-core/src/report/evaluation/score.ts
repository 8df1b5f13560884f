export * from "../../evaluation/score.ts";
