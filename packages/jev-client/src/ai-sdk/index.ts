export type { DecisionModel, SdkModel } from "./contract.ts";
export { decisionModel } from "./decision-model.ts";
export { modelJudge } from "./model-judge.ts";
