import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The samples are what releases wrote, and so what users have on disk. Add to them; never edit one. */
export const sample = (name) => join(import.meta.dirname, "samples", name);
export const sampleJson = (name) => JSON.parse(readFileSync(sample(name), "utf8"));
