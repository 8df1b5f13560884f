import type { Advice } from "./advice/advice.ts";
import type { PromptContext } from "./model/prompt-context.ts";
import type { RuleResult } from "./prompt/apply-rules.ts";
import type { SplitPrompt } from "./prompt/own-words.ts";
import { createNobodyWhoReader, type NobodyWhoReaderOptions } from "./readers/nobodywho/nobodywho-reader.ts";

/** @deprecated Use `Advice`. */
export type Speech = Advice;
/** @deprecated Use `RuleResult`. */
export type Ruling = RuleResult;
/** @deprecated Use `SplitPrompt`. */
export type Parts = SplitPrompt;
/** @deprecated Use `PromptContext`. */
export type Situation = PromptContext;

/** @deprecated Use `NobodyWhoReaderOptions`, from `@evenhand/router-core/nobodywho`. */
export type DecisionReaderOptions = NobodyWhoReaderOptions;
/** @deprecated Use `createNobodyWhoReader`, from `@evenhand/router-core/nobodywho`, which replaces `./decision`. */
export const createDecisionReader: typeof createNobodyWhoReader = createNobodyWhoReader;
