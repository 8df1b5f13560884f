import { type Judge, openJudge } from "@evenhand/jev-client";
import { findCredential } from "@evenhand/jev-client/secrets";
import { pollJudge } from "./poll.ts";
import { areIds } from "./questions.ts";
import { checkPoll, type Discard, featuresAnswered, type Reading } from "./reading.ts";

/** A router of your own. */
export interface RouterDefinition<Name extends string, Fallback extends string> {
  /** A yes/no question for each route, in order of priority: the first that gets a yes wins. */
  readonly routes: Readonly<Record<Name, string>>;
  /** The route of a text that gets no yes, or no answer that can be believed. */
  readonly fallback: Fallback;
  /** Tried first, in the order written. A match settles the text, and nothing is sent. */
  readonly rules?: Readonly<Partial<Record<NoInfer<Name | Fallback>, RegExp | ((text: string) => boolean)>>>;
}

/** Where a text goes, and why. */
export interface Routed<Name extends string, Fallback extends string> {
  readonly route: Name | Fallback;
  /** `none` where the fallback stands in for an opinion. */
  readonly source: "rules" | "reader" | "none";
  readonly reason:
    | "rules"
    | "reader"
    | "no-feature"
    | "unsure"
    | "empty"
    | "no-reader"
    | "withheld"
    | Discard;
  /** The probability of the winning yes, as the mean of the two orders. Null without one. */
  readonly confidence: number | null;
  /** Every answer in both orders, the tokens, and the code of a `failure`. Null if nobody was asked. */
  readonly reading: Reading<Name> | null;
}

/** What `defineRouter` gives. */
export interface DefinedRouter<Name extends string, Fallback extends string> {
  /**
   * The judge is sent the whole text, unless that holds something shaped like a credential. Whatever the judge does,
   * this resolves, by the judge's deadline. It rejects only when `signal` fires.
   */
  route(text: string, options?: { judge?: Judge; signal?: AbortSignal }): Promise<Routed<Name, Fallback>>;
}

/** Types do not guard a JavaScript caller, and each of these would otherwise give a wrong route in silence. */
function check({ routes, fallback, rules = {} }: RouterDefinition<string, string>): void {
  const refuse = (problem: string): never => {
    throw new TypeError(`defineRouter: ${problem}.`);
  };
  if (Object.keys(routes ?? {}).length === 0) refuse("routes needs at least one question");
  if (typeof fallback !== "string" || fallback === "") refuse("fallback needs the name of a route");
  for (const [name, question] of Object.entries(routes)) {
    if (typeof question !== "string" || question.trim() === "")
      refuse(`the route "${name}" needs a question`);
    if (/^\d+$/.test(name))
      refuse(`JavaScript sorts a key such as "${name}", so it would lose its priority; add a letter`);
  }
  for (const [name, rule] of Object.entries(rules)) {
    if (name !== fallback && !Object.hasOwn(routes, name)) refuse(`the rule "${name}" names no route`);
    if (!(rule instanceof RegExp) && typeof rule !== "function")
      refuse(`the rule "${name}" must be a regular expression or a function`);
  }
}

/**
 * Routes any text by your own questions. Each is asked in both orders, and the reading counts only if four in five
 * get the same answer twice and at most three in five get a yes, both rounded up.
 */
export function defineRouter<const Name extends string, const Fallback extends string>(
  definition: RouterDefinition<Name, Fallback>,
): DefinedRouter<Name, Fallback> {
  check(definition);
  type Result = Routed<Name, Fallback>;
  const { routes, fallback } = definition;
  const rules = Object.entries(definition.rules ?? {}) as [
    Name | Fallback,
    RegExp | ((text: string) => boolean),
  ][];
  const names = Object.keys(routes) as Name[];
  const ids = areIds(names) ? names : names.map((_, index) => `route_${index + 1}`);
  const questions = Object.fromEntries(names.map((name, index) => [ids[index], routes[name]]));
  const unread: Result = {
    route: fallback,
    source: "none",
    reason: "no-reader",
    confidence: null,
    reading: null,
  };

  function conclude(reading: Reading<Name>): Result {
    const read = { ...unread, reading };
    if (reading.discarded) return { ...read, reason: reading.discarded };
    const [route] = featuresAnswered(reading.features, "yes");
    if (route !== undefined)
      return {
        route,
        source: "reader",
        reason: "reader",
        confidence: reading.features[route].strength,
        reading,
      };
    return reading.agreed === names.length
      ? { ...read, source: "reader", reason: "no-feature" }
      : { ...read, reason: "unsure" };
  }

  return {
    async route(text, { judge, signal } = {}) {
      if (typeof text !== "string") throw new TypeError("route takes a text.");
      // Not `test`, which with the flag `g` or `y` goes on from its last match.
      const settled = rules.find(([, rule]) =>
        rule instanceof RegExp ? text.search(rule) >= 0 : rule(text),
      );
      if (settled) return { ...unread, route: settled[0], source: "rules", reason: "rules" };
      if (text.trim() === "") return { ...unread, reason: "empty" };
      if (!judge) return unread;
      if (findCredential(text)) return { ...unread, reason: "withheld" };
      const poll = await pollJudge(openJudge({ judge }), { state: text, questions }, { signal });
      signal?.throwIfAborted();
      const answers = Object.fromEntries(names.map((name, index) => [name, poll.answers[ids[index] ?? ""]]));
      return conclude(checkPoll(names, names, { ...poll, answers }));
    },
  };
}
