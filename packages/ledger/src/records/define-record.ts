import * as z from "zod/mini";
import { findOpening } from "./field.ts";
import { LedgerError } from "./ledger-error.ts";

/** A record, or why a value is none. */
export type ReadResult<T> =
  | { readonly ok: true; readonly record: T }
  | { readonly ok: false; readonly problem: "unknown-version" | "invalid" };

/** All that a store needs to know of its records. */
export interface RecordFormat<T> {
  /** Never throws. */
  read(value: unknown): ReadResult<T>;
}

/** One version of one kind of record. */
export interface RecordDefinition<Fields, Stamp> extends RecordFormat<Stamp & Fields> {
  readonly name: string;
  readonly version: number;
  /** Adds the version. Throws a `LedgerError` if a field is missing, unknown or out of bounds. */
  create(fields: Fields): Stamp & Fields;
}

/** The type of a format's records. */
export type RecordOf<Format> = Format extends RecordFormat<infer T> ? T : never;

/** Throws if the shape has any place for unbounded text: strings come from `field`, and objects are strict. */
export function defineRecord<
  Shape extends z.core.$ZodShape,
  const Version extends number,
  const Key extends string = "v",
>(options: {
  name: string;
  version: Version;
  shape: Shape;
  /** The field that holds the version. Default `v`. */
  versionKey?: Key;
}): RecordDefinition<z.infer<z.ZodMiniObject<Shape, z.core.$strict>>, Record<Key, Version>> {
  const { name, version, shape, versionKey = "v" } = options;
  const schema = z.strictObject({ [versionKey]: z.literal(version), ...shape });
  const opening = findOpening(schema, name);
  if (opening)
    throw new LedgerError(`${opening} could hold free text. Use \`field\`, an enum or a strict object.`);

  return {
    name,
    version,
    create(fields) {
      const parsed = schema.safeParse({ ...fields, [versionKey]: version });
      if (parsed.success) return parsed.data as never;
      // Deeper parts of the path can be keys that the caller supplied.
      const [key] = parsed.error.issues[0]?.path ?? [];
      throw new LedgerError(
        key === undefined ? `${name} has an unknown field.` : `${name}.${String(key)} is not valid.`,
      );
    },
    read(value) {
      const parsed = schema.safeParse(value);
      if (parsed.success) return { ok: true, record: parsed.data as never };
      const stamped = Object(value)[versionKey];
      const isOtherVersion = typeof stamped === "number" && stamped !== version;
      return { ok: false, problem: isOtherVersion ? "unknown-version" : "invalid" };
    },
  };
}
