// Here and in all that `route` loads: an import would make Node load all that these modules offer, in 4 ms.
const { fstatSync, writeFileSync } = process.getBuiltinModule("node:fs");
const { getSystemErrorMap } = process.getBuiltinModule("node:util");

export const EXIT = { ok: 0, checkFailed: 1, badInput: 2 } as const;

/** A fault in the arguments, the input or the place for output. It is shown without a stack. */
export class InputError extends Error {}

export function describeFileError(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

export const cannotWrite = (what: string, error: unknown): InputError =>
  new InputError(`cannot write ${what}: ${describeFileError(error)}`);

/** What can move a cursor or turn text around. Ranges, since a Unicode class is slow to compile at every start. */
const CONTROL = "[\\0-\\x08\\x0b-\\x1f\\x7f-\\x9f\\u061c\\u200e\\u200f\\u2028-\\u202e\\u2066-\\u2069]";
const CONTROLS = new RegExp(CONTROL, "g");
const COLOURS_AND_CONTROLS = new RegExp(`(\\x1b\\[\\d+m)|${CONTROL}`, "g");

export const stripControls = (text: string, keepsColour = false): string =>
  text.replace(COLOURS_AND_CONTROLS, keepsColour ? "$1" : "");

/** JSON that is safe to show. `JSON.stringify` escapes only the first 32 characters. */
export const toJson = (value: unknown): string =>
  JSON.stringify(value).replace(
    CONTROLS,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

export const hasColour = (): boolean => process.stdout.isTTY && !process.env.NO_COLOR;

let isFile: boolean | undefined;

/** Whoever prints many lines awaits this, so that they do not pile up before a slow reader. */
type Drained = Promise<unknown> | undefined;

function write(line: string): Drained {
  const { stdout } = process;
  isFile ??= fstatSync(1).isFile() || (fstatSync(1).isCharacterDevice() && !stdout.isTTY);
  try {
    // `process.stdout` takes no notice when a filling disk accepts only part of a write.
    if (isFile) writeFileSync(1, `${line}\n`);
    else stdout.write(`${line}\n`);
  } catch (error) {
    throw cannotWrite("to stdout", error);
  }
  return stdout.writableNeedDrain ? new Promise((done) => stdout.once("drain", done)) : undefined;
}

export const print = (text: string): Drained => write(stripControls(text, hasColour()));
export const printJson = (value: unknown): Drained => write(toJson(value));
/** A line of the person's own data, unchanged unless it goes to a terminal. */
export const printData = (line: string): Drained => write(process.stdout.isTTY ? stripControls(line) : line);

export function warn(message: string): void {
  process.stderr.write(`evenhand: ${stripControls(message)}\n`);
}
