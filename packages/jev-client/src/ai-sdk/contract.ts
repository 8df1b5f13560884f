// The parts of the AI SDK's provider contract that are used. They are structural, so `ai` is no dependency.
import type { Usage } from "../http/jev-error.ts";
import type { Content } from "../system-one/questions.ts";

type Description = Content | null | undefined;

export type DecisionQuestion = { readonly instructions?: Description } & (
  | { readonly type: "choice"; readonly criteria: Readonly<Record<string, Description>> }
  | { readonly type: "score"; readonly criteria: readonly Description[] }
  | {
      readonly type: "boolean";
      readonly criteria?: { readonly true?: Description; readonly false?: Description } | null | undefined;
    }
  | { readonly type: "box" }
);

export type DecisionAnswer =
  | { type: "choice"; choice: string; probabilities: Record<string, number> }
  | { type: "score"; score: number; probabilities: Record<string, number> }
  | { type: "boolean"; probability: number };

export type StatePart =
  | { readonly type: "text"; readonly text: string }
  | { readonly type: "json"; readonly value: unknown }
  | { readonly type: "file"; readonly data: unknown };

interface DecisionCall {
  readonly state: readonly StatePart[];
  readonly questions: Readonly<Record<string, DecisionQuestion>>;
  readonly abortSignal?: AbortSignal | undefined;
}

export interface Decision {
  answers: Record<string, DecisionAnswer>;
  warnings: { type: "other"; message: string }[];
  usage?: Usage;
  response: { id?: string; modelId?: string };
  /** `agrees` is false if the two orders of any question disagreed. Such an answer's confidence is 0. */
  providerMetadata: {
    evenhand: { agrees: boolean; answers: Record<string, { agrees?: boolean; confidence?: number }> };
  };
}

/** What `experimental_decide` takes as its `model`. */
export interface DecisionModel {
  readonly specificationVersion: "v4";
  readonly provider: string;
  readonly modelId: string;
  readonly supportedQuestionTypes: readonly ("choice" | "score" | "boolean")[];
  doDecide(call: DecisionCall): Promise<Decision>;
}

/** A decision model or a language model of the AI SDK. */
export type SdkModel = { readonly provider: string; readonly modelId: string } & (
  | { doDecide(call: never): PromiseLike<unknown> }
  | { doGenerate(call: never): PromiseLike<unknown> }
);
