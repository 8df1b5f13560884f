import { basename, dirname } from "node:path";
import type { Occasion } from "../hosts/transcripts/entry.ts";
import { chunksOf } from "./file-chunks.ts";
import { EXTENSION, type TranscriptFile } from "./find-transcripts.ts";
import { readEntries } from "./read-transcript.ts";

/** A main agent's file, and those of its subagents. */
export interface Conversation {
  readonly file: TranscriptFile;
  readonly subagents: { readonly file: TranscriptFile; readonly startsAt: number }[];
}

const UUID_LENGTH = 36;
const stemOf = (path: string): string => path.replace(EXTENSION, "");
/** So that a large file of another kind is not read twice. */
const CHUNKS_TO_FIRST_ENTRY = 512;

async function firstEntryOf({ path }: TranscriptFile): Promise<Occasion | undefined> {
  let chunks = 0;
  try {
    for await (const [first] of readEntries(chunksOf(path, { isPeek: true }), { file: path }))
      if (first || ++chunks === CHUNKS_TO_FIRST_ENTRY) return first;
  } catch {
    // The error is told when the file is read.
  }
  return undefined;
}

/**
 * Keeps the order of `files`. A subagent's file lies under a folder that is named after its parent's file, or else it
 * names its parent. One whose parent is missing is a conversation of its own.
 */
export async function groupConversations(files: readonly TranscriptFile[]): Promise<Conversation[]> {
  const byStem = new Map(files.map((file) => [stemOf(file.path), file]));
  const byId = new Map(files.map((file) => [basename(stemOf(file.path)).slice(-UUID_LENGTH), file]));

  function parentOf({ path }: TranscriptFile, { parent = "" }: Occasion): TranscriptFile | undefined {
    for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder))
      if (byStem.has(folder)) return byStem.get(folder);
    return byId.get(parent);
  }

  const links = new Map<TranscriptFile, { parent: TranscriptFile; startsAt: number }>();
  function rootOf(file: TranscriptFile): TranscriptFile {
    let root = file;
    for (let link = links.get(root); link; link = links.get(root)) root = link.parent;
    return root;
  }

  // A pipe has no size, and cannot be read twice.
  for (const file of files.filter(({ bytes }) => bytes > 0)) {
    const first = await firstEntryOf(file);
    const parent = first?.agent ? parentOf(file, first) : undefined;
    if (parent && rootOf(parent) !== file) links.set(file, { parent, startsAt: first?.at ?? 0 });
  }

  const conversations = new Map<TranscriptFile, Conversation>();
  for (const file of files) if (!links.has(file)) conversations.set(file, { file, subagents: [] });
  for (const [file, { startsAt }] of links)
    conversations.get(rootOf(file))?.subagents.push({ file, startsAt });
  return [...conversations.values()];
}
