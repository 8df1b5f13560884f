import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { asRow, asText } from "./rows.ts";

const PASTE_MARK = /\[Pasted text #(\d+)(?: \+\d+ lines)?\]/g;

/** Where Claude Code keeps the prompts that the person typed. */
export const promptHistoryFile = (env: NodeJS.ProcessEnv, home: () => string): string =>
  join(env.CLAUDE_CONFIG_DIR || join(home(), ".claude"), "history.jsonl");

/** A short paste is kept in its entry, and a long one in a file beside the history, which the host deletes in time. */
function textOfPaste(paste: unknown, historyFile: string): string | undefined {
  const { content, contentHash } = asRow(paste);
  if (typeof content === "string" || !/^\w+$/.test(asText(contentHash) ?? "")) return asText(content);
  try {
    return readFileSync(join(dirname(historyFile), "paste-cache", `${contentHash}.txt`), "utf8");
  } catch {
    return undefined;
  }
}

/** The prompt as it was sent, with each paste in its tags. Undefined for a row that is no entry of the history. */
export function promptOfRow(row: unknown, historyFile: string): string | undefined {
  const { display, pastedContents } = asRow(row);
  return asText(display)?.replace(PASTE_MARK, (mark, id: string) => {
    const text = textOfPaste(asRow(pastedContents)[id], historyFile);
    return text === undefined ? mark : `<pasted_content id="${id}">${text}</pasted_content id="${id}">`;
  });
}

export const withoutPasteTags = (prompt: string): string =>
  prompt.replace(/<\/?pasted_content id="\d+">/g, "");
