import type { Usage } from "../hosts/transcripts/entry.ts";

export const NO_USAGE: Usage = { input: 0, cached: 0, output: 0 };

export const tokensOf = ({ input, output }: Usage): number => input + output;

export const plus = (a: Usage, b: Usage): Usage => ({
  input: a.input + b.input,
  cached: a.cached + b.cached,
  output: a.output + b.output,
});

/** What `usage` holds beyond an earlier count. */
export const beyond = (usage: Usage, earlier: Usage): Usage => ({
  input: Math.max(0, usage.input - earlier.input),
  cached: Math.max(0, usage.cached - earlier.cached),
  output: Math.max(0, usage.output - earlier.output),
});
