import { isTestPath } from "./changed-paths.ts";

/** A failure in its own words, for the person and the reviewer. */
export interface FailureText {
  /** The first failing test that it names. */
  readonly test?: string | undefined;
  /** How many tests failed, if it gives one total. */
  readonly count?: number | undefined;
  /** All of the output that was read. */
  readonly output: string;
}

const OUTPUT_KEPT = { head: 1000, tail: 3000 };
const SEARCHED_FOR_PLACE = 4000;
/** Some runners head a file's failures with the file's name. */
const FILE_ONLY = /^\S+\.(?:[cm]?[jt]sx?|py)\b(?: [[(].*)?$|^Test suite failed/;
const AFTER_NAME = / +[[(]?[\d.]+ ?m?s[)\]]?$| +\([\w.]+\)$| *[─=]{3,}$/;
const PLACE =
  /(?<![\w@./\\[\]-])(?:[\w@./\\[\]-]|(?<=\/)\(\w{1,30}\)){1,200}\.(?:[cm]?[jt]sx?|vue|svelte|py|go|rs|rb|php|java|kt|swift|cs|c|cc|cpp)(?:[:(]\d+|(?=::| > ))/g;

/** The first of the failing tests that an output names, without its duration. */
export const firstTestOf = (names: readonly string[]): string | undefined =>
  names.find((name) => !FILE_ONLY.test(name))?.replace(AFTER_NAME, "");

/** The first file and line of the project's own after the failure is named. A test's place is in a test. */
export function placeOfFailure({ output: text, test }: FailureText): string | undefined {
  const named = test ? text.indexOf(test) : text.search(/\berror\b|\.go:\d/i);
  if (named < 0) return undefined;
  const from = text.lastIndexOf("\n", named) + 1;
  const places = (text.slice(from, from + SEARCHED_FOR_PLACE).match(PLACE) ?? [])
    .map((place) => place.replace(/\((?=\d+$)/, ":").replace(/^\.\//, ""))
    .filter((place) => !/node_modules|site-packages|^\/rustc\//.test(place))
    .filter((place) => !test || /\.rs:/.test(place) || isTestPath(place.replace(/:\d+$/, "")));
  const [first] = places;
  return first && (places.find((place) => place.startsWith(`${first}:`)) ?? first);
}

/** The output, cut to a few thousand characters. */
export function excerptOf({ output, test = "" }: FailureText): string {
  const { head, tail } = OUTPUT_KEPT;
  if (output.length <= head + tail) return output;
  // The start of a long run is mostly what passed, so its head is taken where the failure is first named.
  const from = Math.min(output.lastIndexOf("\n", output.indexOf(test)) + 1, output.length - head - tail);
  return `${output.slice(from, from + head - 3)}\n…\n${output.slice(-tail)}`;
}
