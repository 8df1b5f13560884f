import type { Usage } from "../hosts/transcripts/entry.ts";
import type { Note } from "./note.ts";
import { beyond, NO_USAGE, plus, tokensOf } from "./usage.ts";

/** A host's running total, beside the requests that its conversations wrote down. */
interface Account {
  total: Usage;
  listed: Usage;
  at: number | undefined;
}

export interface Accounts {
  /** Takes the notes of one more conversation, each with the tokens that no earlier one had. */
  openConversation(): (note: Note, fresh: Usage) => void;
  /** The tokens that hosts counted without writing a request down, and the compactions that no total covers. */
  finish(): { unlisted: { usage: Usage; at: number | undefined }[]; uncountedCompactions: number };
}

/** A fork inherits its original's total and may be read first, so nothing is settled before the end. */
export function createAccounts(): Accounts {
  const accounts = new Map<string, Account>();
  let uncountedCompactions = 0;

  function openConversation(): ReturnType<Accounts["openConversation"]> {
    let unsettled = NO_USAGE;
    let compactions = 0;
    let at: number | undefined;
    /** A total has no time, so a subagent's last requests may be merged in after the total that covers them. */
    let justSettled: Account | undefined;

    return (note, fresh) => {
      at = note.at ?? at;
      if (note.type === "request" && !note.agent) justSettled = undefined;
      if (tokensOf(fresh) > 0 && justSettled) justSettled.listed = plus(justSettled.listed, fresh);
      else if (tokensOf(fresh) > 0) unsettled = plus(unsettled, fresh);
      if (note.type === "compact" && !note.isCopy) {
        compactions += 1;
        uncountedCompactions += 1;
      }
      if (note.type !== "running-total") return;
      const account = accounts.get(note.account) ?? { total: NO_USAGE, listed: NO_USAGE, at };
      if (tokensOf(note.total) > tokensOf(account.total)) Object.assign(account, { total: note.total, at });
      account.listed = plus(account.listed, unsettled);
      accounts.set(note.account, account);
      uncountedCompactions -= compactions;
      [unsettled, compactions, justSettled] = [NO_USAGE, 0, account];
    };
  }

  function finish(): ReturnType<Accounts["finish"]> {
    const unlisted = Array.from(accounts.values(), ({ total, listed, at }) => {
      const usage = beyond(total, listed);
      return { usage: { ...usage, cached: Math.min(usage.cached, usage.input) }, at };
    });
    return { unlisted, uncountedCompactions };
  }

  return { openConversation, finish };
}
