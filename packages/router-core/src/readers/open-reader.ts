import type { Mode } from "../model/mode.ts";
import type { Classifier } from "../reading/reader.ts";
import { createBuiltinReader } from "./builtin/builtin-reader.ts";
import type { OpenedReader, ReaderPorts, ReaderSettings } from "./reader-ports.ts";

export type { OpenedReader } from "./reader-ports.ts";

/** The reader of a mode. Only `builtin` is loaded up front, so that it pays for none of the others. */
export async function openReader(
  mode: Exclude<Mode, "off">,
  ports: ReaderPorts,
  settings: ReaderSettings = {},
): Promise<OpenedReader> {
  const wordModel = async (): Promise<Classifier | undefined> =>
    ports.loadWeights && createBuiltinReader(await ports.loadWeights());
  if (mode === "builtin") {
    const reader = await wordModel();
    if (!reader) throw new TypeError("The builtin reader needs the port loadWeights.");
    return { reader, way: { via: "nothing" } };
  }
  const { reader, way } = await (await import("./open-outside-reader.ts")).openOutsideReader(
    mode,
    ports,
    settings,
  );
  return { reader: mode === "haiku" ? { ...reader, filter: await wordModel() } : reader, way };
}
