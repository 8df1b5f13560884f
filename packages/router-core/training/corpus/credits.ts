import type { Labels } from "./labels.ts";

const ENCODERS =
  "The word vectors were computed with two models by the Sentence Transformers project, both under Apache-2.0: `sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2` and `sentence-transformers/all-MiniLM-L12-v2`.";
/** The sampled tasks have no pointers here, so the repositories that only they draw on are named. */
const SAMPLED_TASKS =
  "616 sampled tasks come from the repositories below and from boldsoftware/shelley (Apache-2.0), cloudflare/workers-oauth-provider, go-go-golems/go-go-goja, go-go-golems/pinocchio and jeevanpillay/dual (all MIT).";

/** A Markdown page that credits everything that the weights were fitted to. */
export function creditsOf({ repositories, files }: Labels): string {
  const countIn = (name: string): number => {
    const used = files.filter(
      ({ repository, picked_by }) => repository === name && picked_by !== "measuring",
    );
    // A message may have a label of each sort.
    return new Set(used.flatMap(({ messages }) => messages.map(([digest]) => digest))).size;
  };
  const credited = repositories
    .map((each) => ({ ...each, count: countIn(each.repository) }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => a.repository.localeCompare(b.repository, "en"));
  const total = credited.reduce((sum, { count }) => sum + count, 0).toLocaleString("en");
  const authors = new Set(credited.map(({ author }) => author)).size;
  return [
    "# Sources of the weights",
    "",
    ENCODERS,
    "",
    `The weights were fitted to model-written messages, and to ${total} messages that ${authors} authors published in these GitHub repositories. ${SAMPLED_TASKS} All are model-labelled. Neither the weights nor the labels hold their text.`,
    "",
    "| Repository | Licence | Messages |",
    "|---|---|---|",
    ...credited.map(({ repository, licence, count }) => `| ${repository} | ${licence} | ${count} |`),
    "",
  ].join("\n");
}
