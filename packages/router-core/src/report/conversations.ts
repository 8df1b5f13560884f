import { basename, dirname } from "node:path";
import type { Entry } from "../hosts/transcripts/entry.ts";
import { TRANSCRIPT_FORMATS } from "../hosts/transcripts/formats.ts";
import { chunksOf } from "./file-chunks.ts";
import { EXTENSION, type TranscriptFile } from "./find-transcripts.ts";
import { readTranscript } from "./read-transcript.ts";

/** A main agent's file, and those of its subagents. */
interface Conversation {
  readonly file: TranscriptFile;
  readonly subagents: { readonly file: TranscriptFile; readonly startsAt: number }[];
}

const UUID_LENGTH = 36;
const stemOf = (path: string): string => path.replace(EXTENSION, "");
const mayStray = (name: string): boolean =>
  TRANSCRIPT_FORMATS.some(({ strayNames }) => strayNames?.test(name));
/** So that a large file of another kind is not read twice. */
const CHUNKS_TO_FIRST_ENTRY = 512;

async function firstEntryOf({ path }: TranscriptFile): Promise<Entry | undefined> {
  let chunks = 0;
  try {
    for await (const [first] of readTranscript(chunksOf(path, { isPeek: true }), path))
      if (first || ++chunks === CHUNKS_TO_FIRST_ENTRY) return first?.entry;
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

  function fileAbove(path: string): TranscriptFile | undefined {
    const folder = dirname(path);
    return folder === path ? undefined : (byStem.get(folder) ?? fileAbove(folder));
  }

  const links = new Map<TranscriptFile, { parent: TranscriptFile; startsAt: number }>();
  function rootOf(file: TranscriptFile): TranscriptFile {
    let root = file;
    for (let link = links.get(root); link; link = links.get(root)) root = link.parent;
    return root;
  }

  // A pipe has no size, and cannot be read twice.
  for (const file of files.filter(({ bytes }) => bytes > 0)) {
    const above = fileAbove(file.path);
    if (!above && !mayStray(basename(file.path))) continue;
    const first = await firstEntryOf(file);
    const parent = first?.agent ? (above ?? byId.get(first.parent ?? "")) : undefined;
    if (parent && rootOf(parent) !== file) links.set(file, { parent, startsAt: first?.at ?? 0 });
  }

  const conversations = new Map<TranscriptFile, Conversation>();
  for (const file of files) if (!links.has(file)) conversations.set(file, { file, subagents: [] });
  for (const [file, { startsAt }] of links)
    conversations.get(rootOf(file))?.subagents.push({ file, startsAt });
  return [...conversations.values()];
}
