import { fstatSync, writeFileSync } from "node:fs";
import { cannotWrite } from "./input-error.ts";
import { escapeControls, stripControls } from "./plain-text.ts";

export const hasColour = (): boolean => process.stdout.isTTY && !process.env.NO_COLOR;

let isFile: boolean | undefined;

function write(line: string): void {
  isFile ??= fstatSync(1).isFile() || (fstatSync(1).isCharacterDevice() && !process.stdout.isTTY);
  try {
    // `process.stdout` takes no notice when a filling disk accepts only part of a write.
    if (isFile) writeFileSync(1, `${line}\n`);
    else process.stdout.write(`${line}\n`);
  } catch (error) {
    throw cannotWrite("to stdout", error);
  }
}

export const print = (text: string): void => write(stripControls(text, hasColour()));

export const printJson = (value: unknown): void => write(escapeControls(JSON.stringify(value)));

/** A line of data, unchanged unless it goes to a terminal. Waits for a slow reader, so that lines do not pile up. */
export async function printData(line: string): Promise<void> {
  write(process.stdout.isTTY ? stripControls(line) : line);
  if (process.stdout.writableNeedDrain) await new Promise((done) => process.stdout.once("drain", done));
}

export const printRow = (value: unknown): Promise<void> => printData(escapeControls(JSON.stringify(value)));
