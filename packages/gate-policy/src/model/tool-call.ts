/** A tool call, by the host's own name for the tool. */
export interface ToolCall {
  readonly name: string;
  readonly input?: unknown;
}

export type Fields = Readonly<Record<string, unknown>>;

export const asFields = (value: unknown): Fields =>
  typeof value === "object" && value !== null ? (value as Fields) : {};

/** The values of those fields that are set. */
export const valuesOf = (input: unknown, fields: readonly string[] = []): unknown[] =>
  fields.map((name) => asFields(input)[name]).filter((value) => value != null);
