import type { Context } from "../host/omp.ts";

/** OMP gives a subagent's hook 30 s, and stops that clock only for the agent's own dialogs. */
export const SUBAGENT_WAIT_MS = 27_000;

const ANSWERS = [
  { label: "No", description: "refuse it, and tell the agent why" },
  { label: "Yes", description: "run this one call" },
];

/** A new dialog would replace one that is open, so each waits for the last. */
let queue: Promise<unknown> = Promise.resolve();

/** "No" comes first, so that a stray Enter loses nothing. Undefined with no screen, or once `signal` has fired. */
export function askPerson(
  screen: Context,
  question: string,
  signal?: AbortSignal,
): Promise<boolean | undefined> {
  if (!screen.hasUI) return Promise.resolve(undefined);
  const asking = queue.then(async () => {
    const picked =
      !signal?.aborted &&
      (await screen.ui.select(question, ANSWERS, { initialIndex: 0, ...(signal && { signal }) }));
    return signal?.aborted ? undefined : picked === "Yes";
  });
  queue = asking.catch(() => {});
  return asking;
}
