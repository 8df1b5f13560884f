import { type ClientOptions, createJevClient, providerFor } from "@evenhand/jev-client";
import type { OptionReader } from "../../reading/reader.ts";
import { unavailableReader } from "../../reading/unavailable-reader.ts";
import { createJevReader, failureOf, type JevReaderOptions } from "./jev-reader.ts";

/** Makes the client too. Options that it refuses give a reader that reports why, so that the rules still decide. */
export function connectJevReader({
  deadlineMs,
  ...options
}: ClientOptions & JevReaderOptions = {}): OptionReader {
  try {
    // The plugins have one option for a key, so one that was set for Jev is still there after a move to a local server.
    const { needsKey, baseUrl } = providerFor(options);
    const keyOnDemand = (!needsKey && baseUrl !== undefined) || undefined;
    // A prompt is waiting, and the next one is the retry.
    return createJevReader(createJevClient({ maxRetries: 0, keyOnDemand, ...options }), { deadlineMs });
  } catch (error) {
    return unavailableReader("jev", failureOf(error));
  }
}
