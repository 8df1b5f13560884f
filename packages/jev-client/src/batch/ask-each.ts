import { errorOfAbort } from "../http/deadline.ts";
import { isJevError, JevError, type Usage } from "../http/jev-error.ts";
import type { Judge, JudgeResult, OpenJudge } from "../judges/judge.ts";
import { judgeWith } from "../judges/open-judge.ts";
import { isClient } from "../judges/own-judge.ts";
import type { Content, Questions } from "../system-one/questions.ts";
import { createAsker, type Outcome } from "./asker.ts";
import { inOrder } from "./in-order.ts";
import { type Journal, openJournal } from "./journal.ts";
import { type BatchOptions, type BatchResult, checkBatch, type Progress } from "./options.ts";
import { createThrottle } from "./throttle.ts";

const MOST_AT_ONCE = 128;
/** The journal's index is of earlier runs. Of this run, this many of the latest states are remembered. */
const REMEMBERED = 4096;

/**
 * Asks the same questions about every row, as fast as the judge allows, and gives a result for each, in order.
 * A row that cannot be answered is a result with an `error`. What every row would meet, such as a bad key, is thrown.
 */
export async function* askEach<Row, const Qs extends Questions, Id = number>(
  given: Judge,
  rows: Iterable<Row> | AsyncIterable<Row>,
  options: BatchOptions<Row, Qs, Id>,
): AsyncGenerator<BatchResult<Row, Qs, Id>, void> {
  checkBatch(rows, options);
  const { questions, signal, timeoutMs, onProgress, maxTokens = Number.POSITIVE_INFINITY } = options;
  const opened = judgeWith({ judge: given });
  const judge = isClient(given) ? (given as unknown as OpenJudge) : opened;
  const journal = options.journal
    ? await openJournal(options.journal, questions, [opened.provider, opened.model ?? opened.url])
    : undefined;

  const stopper = new AbortController();
  const throttle = createThrottle(
    options.perSecond ?? Number.POSITIVE_INFINITY,
    options.maxConcurrency ?? MOST_AT_ONCE,
  );
  const cancel = (): void => stopper.abort(signal && errorOfAbort(signal));
  stopper.signal.addEventListener("abort", throttle.stop);
  signal?.addEventListener("abort", cancel);
  if (signal?.aborted) cancel();

  const progress = { done: 0, cached: 0, failed: 0, inputTokens: 0, outputTokens: 0 } satisfies Progress;
  let dearestRow = 0;
  let asking = 0;
  function spend(usage: Usage | undefined): void {
    if (!usage && options.maxTokens)
      stopper.abort(
        new JevError("invalid_config", "This judge counts no tokens, so maxTokens cannot be kept."),
      );
    const { inputTokens = 0, outputTokens = 0 } = usage ?? {};
    progress.inputTokens += inputTokens;
    progress.outputTokens += outputTokens;
    dearestRow = Math.max(dearestRow, inputTokens + outputTokens);
  }
  // Every row under way is taken to cost as much as the dearest so far. Until one has been billed, they go one by one.
  const isAffordable = (): boolean =>
    progress.inputTokens + progress.outputTokens + (asking + 1) * (dearestRow || maxTokens) <= maxTokens;
  const ask = createAsker({
    ask: (request) => judge.ask({ ...request, signal, timeoutMs, isPaced: true }) as Promise<JudgeResult>,
    questions,
    throttle,
    stopped: stopper.signal,
    spend,
  });

  async function askAbout(state: Content, wake: () => void): Promise<Outcome> {
    if (!isAffordable())
      throw new JevError("over_budget", "The next row would pass maxTokens. Raise it to go on.");
    asking += 1;
    try {
      return await ask(state);
    } finally {
      asking -= 1;
      wake();
    }
  }

  const recent = new Map<string, Promise<Outcome>>();
  async function consult(
    journal: Journal,
    key: string,
    askNow: () => Promise<Outcome>,
  ): Promise<Outcome & { isCached?: boolean }> {
    const answers = journal.find(key);
    if (answers) return { answers, isCached: true };
    const earlier = recent.get(key);
    if (earlier) return earlier.then((outcome) => ({ ...outcome, isCached: "answers" in outcome }));
    const asked = askNow().then(async (outcome) => {
      if ("answers" in outcome) await journal.add(key, outcome.answers);
      return outcome;
    });
    if (recent.size >= REMEMBERED) recent.clear();
    recent.set(key, asked);
    return asked;
  }

  async function work(
    row: Row,
    index: number,
    wake: () => void,
  ): Promise<BatchResult<Row, Questions, unknown>> {
    // If `id` throws, the index must not stand in: it may be the id of another row.
    let id: unknown = options.id ? undefined : index;
    let state: Content;
    let key = "";
    try {
      if (options.id) id = options.id(row, index);
      state = options.state ? options.state(row) : (row as Content);
      if (typeof state === "string" ? state.trim() === "" : !(state instanceof Object))
        throw new JevError("invalid_state", "The row's state is empty, or is no string, object or array.");
      if (journal) key = journal.keyOf(state);
    } catch (thrown) {
      const error = isJevError(thrown)
        ? thrown
        : new JevError(
            "invalid_state",
            `Reading the row's id or state threw ${(thrown as Error)?.name ?? "an error"}.`,
          );
      return { id, row, error, isCached: false };
    }
    const askNow = (): Promise<Outcome> => askAbout(state, wake);
    return { id, row, isCached: false, ...(await (journal ? consult(journal, key, askNow) : askNow())) };
  }

  try {
    const hasRoom = (): boolean => asking === 0 || (asking < throttle.window() && isAffordable());
    for await (const result of inOrder(rows, { work, hasRoom, stopper })) {
      if (signal?.aborted) throw errorOfAbort(signal);
      progress.done += 1;
      if (result.isCached) progress.cached += 1;
      if (result.error) progress.failed += 1;
      onProgress?.({ ...progress });
      yield result as BatchResult<Row, Qs, Id>;
    }
  } finally {
    signal?.removeEventListener("abort", cancel);
    await journal?.close();
  }
}
