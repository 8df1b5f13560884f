import { extract, type Source } from "./extract.ts";
import { type Label, parseLabel } from "./label.ts";
import type { LabelledFile, Labels, Repository } from "./labels.ts";

export interface CorpusRow extends Repository, Label, Pick<LabelledFile, "picked_by"> {
  readonly digest: string;
  readonly prompt: string;
  readonly blind?: Label;
}

export interface Rebuilt {
  readonly rows: readonly CorpusRow[];
  /** A line for each file that could not be read and each message that was not found. */
  readonly problems: readonly string[];
}

const nameOf = ({ repository, commit, path }: Source): string => `${repository} ${commit}:${path}`;

/** Joins each label to its text. A repository may have gone since, which costs only its own rows. */
export async function rebuild(clones: string, { repositories, files }: Labels): Promise<Rebuilt> {
  const rows: CorpusRow[] = [];
  const problems: string[] = [];
  for (const [name, labelled] of Map.groupBy(files, nameOf)) {
    const source = labelled[0] as Source;
    const credit = repositories.find(({ repository }) => repository === source.repository);
    if (!credit) throw new Error(`${source.repository} has labels but no licence.`);
    const texts = await extract(clones, source).catch(() => undefined);
    if (!texts) {
      problems.push(`Cannot read ${name}`);
      continue;
    }
    for (const { picked_by, messages } of labelled)
      for (const [digest, label, blind] of messages) {
        const prompt = texts.get(digest);
        const labels = { ...parseLabel(label), ...(blind && { blind: parseLabel(blind) }) };
        if (prompt === undefined) problems.push(`No message ${digest} in ${name}`);
        else rows.push({ ...credit, picked_by, digest, ...labels, prompt });
      }
  }
  return { rows, problems };
}
