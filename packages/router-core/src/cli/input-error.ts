export const EXIT = { ok: 0, checkFailed: 1, badInput: 2 } as const;

/** A fault in the arguments or the input. It is shown without a stack. */
export class InputError extends Error {}

export function warn(message: string): void {
  process.stderr.write(`evenhand: ${message}\n`);
}
