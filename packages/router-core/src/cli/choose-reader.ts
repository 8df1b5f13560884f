import { parseMode } from "../mode.ts";
import { loadBuiltinReader } from "../node/load-builtin-reader.ts";
import type { Reader } from "../reading/reader.ts";
import { InputError } from "./input-error.ts";

export const READER_OPTION = { reader: { type: "string", default: "builtin" } } as const;

/** Undefined for `off`: the rules alone. */
export async function chooseReader(name: string): Promise<Reader | undefined> {
  switch (parseMode(name)) {
    case "off":
      return undefined;
    case "builtin":
      return loadBuiltinReader();
    default:
      throw new InputError("--reader takes off or builtin");
  }
}
