export type { Completion, CompletionRequest } from "@evenhand/jev-client";
