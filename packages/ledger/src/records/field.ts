import * as z from "zod/mini";
import { TOKEN, TOKEN_LENGTH } from "./token.ts";

const BOUNDED = Symbol.for("@evenhand/ledger/bounded");
/** As `toISOString` writes it. zod's own check would bring all its ISO formats into a plugin's bundle. */
const UTC_TIME =
  /^\d{4}-(?!02-3|(?:0[469]|11)-31)(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])T(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?Z$/;

/** The mark sits on the definition, which zod carries over when a schema is refined. */
function bounded<T extends z.core.$ZodType>(schema: T): T {
  Object.assign(schema._zod.def, { [BOUNDED]: true });
  return schema;
}

function checkDistribution(payload: z.core.ParsePayload, max: number): void {
  const input = payload.value;
  const entries = Object.entries(Object(input));
  const fits = entries.every(
    ([label, p]) => label.length <= max && typeof p === "number" && p >= 0 && p <= 1,
  );
  // A copy, so that nothing but what was checked is stored.
  if (fits && typeof input === "object" && input && !Array.isArray(input))
    payload.value = Object.fromEntries(entries);
  else payload.issues.push({ code: "custom", input });
}

/** The only strings that a record may hold, and the numbers that records commonly need. */
export const field = {
  /** An id, a code or a model's name: letters, digits and `._:/~@+-`, with no spaces. A path or a key can fit. */
  token: (max: number = TOKEN_LENGTH): z.ZodMiniString<string> =>
    bounded(z.string().check(z.maxLength(max), z.regex(TOKEN))),
  digest: (): z.ZodMiniString<string> => bounded(z.string().check(z.regex(/^[0-9a-f]{16}$/))),
  timestamp: (): z.ZodMiniString<string> => bounded(z.string().check(z.regex(UTC_TIME))),
  /** Short free text, such as an option's label. It is stored as given: never put a prompt in it. */
  label: (max: number): z.ZodMiniString<string> => bounded(z.string().check(z.maxLength(max))),
  count: (): z.ZodMiniNumber<number> => z.int().check(z.gte(0)),
  millis: (): z.ZodMiniNumber<number> => z.number().check(z.gte(0)),
  probability: (): z.ZodMiniNumber<number> => z.number().check(z.gte(0), z.lte(1)),
  /** Probabilities by label, each label of at most `max` characters. Unlike `z.record`, it adds little to a bundle. */
  distribution: (max: number): z.ZodMiniType<Record<string, number>> =>
    bounded(z.unknown().check((payload) => checkDistribution(payload, max)) as never),
};

const CLOSED = ["number", "boolean", "null", "enum", "literal"];

/** The path of the first place in a schema where free text could land; undefined if it is closed. */
export function findOpening(schema: z.core.$ZodType, path: string): string | undefined {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  const within = (...parts: z.core.$ZodType[]): string | undefined =>
    parts.map((part) => findOpening(part, path)).find(Boolean);
  if (CLOSED.includes(def.type) || BOUNDED in def) return undefined;
  if (def.type === "optional" || def.type === "nullable") return within(def.innerType);
  if (def.type === "array") return within(def.element);
  if (def.type === "union") return within(...def.options);
  if (def.type === "record") return within(def.keyType, def.valueType);
  if (def.type !== "object" || def.catchall?._zod.def.type !== "never") return path;
  return Object.entries(def.shape)
    .map(([key, part]) => findOpening(part, `${path}.${key}`))
    .find(Boolean);
}
