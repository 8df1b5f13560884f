import type { Content, Option } from "../system-one/questions.ts";

/** Line breaks that JSON leaves, and the openings of chat templates' markers: `<|im_end|>`, `</s>`, `[INST]`. */
const STRUCTURAL = /[\u0085\u2028\u2029]|<(?=[^\s<>]{1,40}>)|\[(?=\/?[A-Z_]{3,20}\])/g;

/** One line of JSON, so that nobody's text can begin a line of the prompt or a turn of the chat. */
export function quote(content: Content): string {
  const json = JSON.stringify(content, (_, value) =>
    typeof value === "string" ? value.toWellFormed() : value,
  );
  return json.replace(STRUCTURAL, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function showOption({ label, description }: Option): string {
  return `${/^\w+$/.test(label) ? label : quote(label)}${description ? ` (${quote(description)})` : ""}`;
}
