/** A message, with the person's own words set apart. */
export interface SplitPrompt {
  /** The lines that the person wrote. */
  readonly own: string;
  /** Marked pastes, diffs, logs, code, data and block quotations. */
  readonly pasted: string;
}
