import type { Deadline } from "../http/deadline.ts";
import { isJevError, JevError, type JevErrorCode } from "../http/jev-error.ts";
import { type Answer, sumUsage } from "../system-one/answers.ts";
import { allReplies, type Layout } from "../system-one/orders.ts";
import type { Content, Questions } from "../system-one/questions.ts";
import { countOf, fieldsOf } from "../system-one/reply/fields.ts";
import { codeOfStatus } from "../system-one/reply/read-failure.ts";
import type { JudgeIdentity, JudgeResult } from "./judge.ts";

/** Questions to be shown exactly as they are. */
export interface Ballot {
  readonly state: Content;
  readonly questions: Questions;
  readonly deadline: Deadline;
  readonly isPaced: boolean | undefined;
}

export interface Votes extends Partial<Omit<JudgeResult, "answers">> {
  /** Undefined where the judge replied, but with no clear option. */
  readonly answers: Readonly<Record<string, Answer | undefined>>;
}

export type Vote = (ballot: Ballot) => Promise<Votes>;

/** One kind of judge. It knows nothing of orders, deadlines or outages. */
export interface Backend extends Partial<JudgeIdentity> {
  readonly provider: string;
  readonly layout: Layout;
  /** Finds the key and checks the settings. Sends nothing. */
  connect(): Promise<Vote> | Vote;
}

export function mergeVotes(all: readonly Votes[]): JudgeResult {
  const requestIds = [...new Set(all.flatMap((votes) => votes.requestIds ?? votes.requestId ?? []))];
  return {
    answers: Object.assign({}, ...all.map(({ answers }) => answers)),
    model: all.find(({ model }) => model)?.model,
    usage: sumUsage(all),
    requestId: requestIds[0],
    requestIds,
    requests: all.reduce((total, { requests = 1 }) => total + requests, 0),
  };
}

export const oneByOne =
  (vote: Vote): Vote =>
  async (ballot) => {
    const each = Object.entries(ballot.questions).map(([id, question]) =>
      vote({ ...ballot, questions: { [id]: question } }),
    );
    return mergeVotes(await allReplies(each));
  };

/** Of another's error only a plain code and the status are kept: its message could hold a key or the state. */
export function asJevError(error: unknown): JevError {
  if (isJevError(error)) return error;
  const { code, name, status: given, statusCode, retryAfterMs } = fieldsOf(error);
  const status = countOf(given ?? statusCode);
  const word = typeof code === "string" && /^[a-z_]{1,40}$/.test(code) ? (code as JevErrorCode) : undefined;
  const own = (status && codeOfStatus(status)) || word || "server_error";
  const what = word ?? (typeof name === "string" && /^\w{1,40}$/.test(name) ? name : "an error");
  const message = `The judge failed with ${what}${status ? ` (HTTP ${status})` : ""}.`;
  // Only the caller's signal makes a cancellation, and that has been settled before a judge can report it.
  return new JevError(own === "cancelled" ? "timeout" : own, message, {
    status,
    retryAfterMs: countOf(retryAfterMs),
  });
}
