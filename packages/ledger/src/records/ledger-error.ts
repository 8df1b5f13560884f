/** A definition or a record was refused. The message names the field and never quotes a value. */
export class LedgerError extends Error {
  override readonly name = "LedgerError";
}
