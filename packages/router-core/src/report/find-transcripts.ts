import { existsSync, readdirSync, type Stats, statSync } from "node:fs";
import { join, resolve } from "node:path";

export interface TranscriptFile {
  readonly path: string;
  readonly bytes: number;
  readonly changedAt: number;
}

export interface Transcripts {
  /** Oldest first, so that an original is read before its forks. */
  readonly files: TranscriptFile[];
  readonly bytes: number;
  /** Whether this is one of the files, under whatever name. */
  includes(stats: Stats): boolean;
}

/** Hosts pack their older transcripts. */
export const EXTENSION: RegExp = /\.jsonl(?:\.gz|\.zst)?$/i;
const identityOf = ({ dev, ino }: Stats): string => `${dev} ${ino}`;

/** The named files, and the JSON Lines files under the named folders. Links are followed, and lead to nothing twice. */
export function findTranscripts(
  paths: readonly string[],
  onUnreadable: (path: string, error: unknown) => void,
): Transcripts {
  const met = new Set<string>();
  const all: TranscriptFile[] = [];

  function visit(path: string): void {
    try {
      const stats = statSync(path);
      if (met.has(identityOf(stats))) return;
      met.add(identityOf(stats));
      if (!stats.isDirectory()) return void all.push({ path, bytes: stats.size, changedAt: stats.mtimeMs });
      for (const item of readdirSync(path, { withFileTypes: true })) {
        const inner = join(path, item.name);
        const target = item.isSymbolicLink() && existsSync(inner) ? statSync(inner) : item;
        if (target.isDirectory() || (target.isFile() && EXTENSION.test(item.name))) visit(inner);
      }
    } catch (error) {
      onUnreadable(path, error);
    }
  }

  for (const path of paths.map((each) => resolve(each))) {
    visit(path);
    // A conversation's subagents are in the folder of the same name.
    const folder = path.replace(EXTENSION, "");
    if (existsSync(join(folder, "/"))) visit(folder);
  }
  return {
    files: all.sort((a, b) => a.changedAt - b.changedAt),
    bytes: all.reduce((sum, { bytes }) => sum + bytes, 0),
    includes: (stats) => met.has(identityOf(stats)),
  };
}
