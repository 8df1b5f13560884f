import stripJsonComments from "strip-json-comments";

/** Reads JSON as people save it: comments, trailing commas and a byte order mark are fine. Throws a `SyntaxError`. */
export const parseJsonc = (text: string): unknown =>
  JSON.parse(stripJsonComments(text.trim(), { trailingCommas: true }));
