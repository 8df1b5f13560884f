import { join } from "node:path";
import { digest } from "@evenhand/ledger";
import { execa } from "execa";
import { messagesOf } from "./histories.ts";
import { scrub } from "./scrub.ts";

/** One version of a history file in a public repository, which is named as `owner/name`. */
export interface Source {
  readonly repository: string;
  readonly commit: string;
  readonly path: string;
}

const MAX_CHARACTERS = 20_000;

/**
 * A source's scrubbed messages, by the digest of their raw text, which outlasts a change to the scrubbing. Reads
 * `<clones>/<owner>+<name>`, bare or not, and throws if the clone or that version is missing.
 */
export async function extract(
  clones: string,
  { repository, commit, path }: Source,
): Promise<Map<string, string>> {
  const clone = join(clones, repository.replace("/", "+"));
  const { stdout } = await execa("git", [
    "-C",
    clone,
    "cat-file",
    "blob",
    "--end-of-options",
    `${commit}:${path}`,
  ]);
  const texts = await messagesOf(path, stdout);
  return new Map(
    texts.map((raw) => [digest(raw), scrub(raw.trim().slice(0, MAX_CHARACTERS)).toWellFormed()]),
  );
}
