import * as z from "zod/mini";
import type { Activity } from "./activity.ts";
import { CHECK_KINDS } from "./commands.ts";

/** An activity in a saved history. Add to it; what it has accepted must stay acceptable. */
export const storedActivity: z.ZodMiniType<Activity> = z.lazy(() => {
  const marks = z.array(z.number());
  const paths = z.array(z.string());
  const testChange = z.object({
    how: z.enum(["skipped", "deleted", "added"]),
    path: z.string(),
    line: z.optional(z.number()),
    test: z.optional(z.number()),
  });
  const fingerprint = z.object({
    tests: marks,
    errors: marks,
    total: z.number(),
    countsTests: z.boolean(),
    ending: z.number(),
    length: z.number(),
    files: z.optional(marks),
    diagnostics: z.optional(z.number()),
    named: z.optional(z.number()),
    shape: z.optional(z.number()),
    isOutage: z.optional(z.boolean()),
  });
  return z.object({
    agent: z.nullable(z.string()),
    isLookUp: z.boolean(),
    isDelegation: z.optional(z.boolean()),
    changed: paths,
    check: z.nullable(
      z.object({
        runner: z.number(),
        filter: z.number(),
        isSearched: z.optional(z.boolean()),
        isNamed: z.optional(z.boolean()),
        picksTests: z.optional(z.boolean()),
        failure: z.nullable(fingerprint),
        isSuitePassing: z.boolean(),
        kinds: z.optional(z.array(z.enum(CHECK_KINDS))),
        skipped: z.optional(z.number()),
        isSure: z.optional(z.boolean()),
      }),
    ),
    hasChangedElsewhere: z.optional(z.boolean()),
    written: z.optional(paths),
    removed: z.optional(paths),
    codeElsewhere: z.optional(marks),
    endsOnEdit: z.optional(z.boolean()),
    refused: z.optional(z.string()),
    testChanges: z.optional(z.array(testChange)),
    ran: z.optional(z.enum(["check", "upkeep", "other"])),
    isStashing: z.optional(z.boolean()),
  });
});

/** An activity as it may be stored. */
export const withoutText = ({ text: _, ...stored }: Activity): Activity => stored;
