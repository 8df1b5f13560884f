import {
  type Note,
  remember,
  restoreAuthorship,
  type SavedAuthorship,
  storedAuthorship,
} from "../../src/loss/authorship.ts";
import type { Workspace } from "../../src/loss/workspace.ts";
import type { Finding } from "../../src/rules/finding.ts";
import { claim, type Inspection, inspect, mayMatch, type Rules } from "../../src/rules/inspect.ts";
import { type Judging, judgeRule } from "../../src/rules/judge-rule.ts";
import { type PendingCall, type ReadRules, readRules } from "../../src/rules/rule.ts";
import { type TryOutOptions, tryOut } from "../../src/rules/try-out.ts";
import { openTurn, type Turn } from "../../src/rules/turn.ts";

export interface GuardsOptions {
  readonly workspace?: Workspace | undefined;
  /** The rows that `endTurn` gave in this conversation. */
  readonly saved?: readonly unknown[] | undefined;
  readonly now?: (() => number) | undefined;
}

/** The checks on a call itself, for one conversation and its subagents. Nothing here rejects. */
export interface Guards {
  beginTurn(): void;
  /** False if `check` would find nothing. It reads nothing. */
  mayHold(call: PendingCall, rules: Rules): boolean;
  check(call: PendingCall, options: Judging & { readonly rules: Rules }): Promise<readonly Finding[]>;
  /** Call just before a call runs, and `finished` after it. */
  started(call: PendingCall): Promise<void>;
  finished(id: string): void;
  /** A row to store for a resume, if there is news. */
  endTurn(): SavedAuthorship | undefined;
  test(text: string, options: TryOutOptions): Promise<string>;
  projectRules(): Promise<ReadRules>;
}

export function createGuards({ workspace, saved = [], now = Date.now }: GuardsOptions = {}): Guards {
  let authorship = restoreAuthorship(saved);
  let savedClaims = authorship.claims.length;
  let turn: Promise<Turn | undefined> | undefined;
  let own: ReadRules | undefined;
  let last: { id: string; inspection: Inspection } | undefined;
  /** The calls after which the turn is read anew, and whether the person was asked about the rules' file. */
  const renewing = new Map<string, boolean>();
  const note = (note: Note): void => {
    authorship = remember(authorship, note);
  };

  function beginTurn(mayDropRules = false): Promise<Turn | undefined> {
    note({ kind: "prompt" });
    turn = openTurn(
      { workspace, now, note, authorship: () => authorship },
      mayDropRules ? undefined : own,
    ).then((opened) => {
      own = opened?.own ?? own;
      return opened;
    });
    return turn;
  }
  const current = async (): Promise<Turn | undefined> => (await turn) ?? beginTurn();

  return {
    beginTurn: () => void beginTurn(),
    projectRules: async () => (await current())?.own ?? readRules(),
    mayHold: (call, rules) =>
      (workspace !== undefined && !call.isFree) || mayMatch(call, [...rules, ...(own?.rules ?? [])]),
    async check(call, { rules, ...judging }) {
      const inspection = await inspect(call, rules, await current());
      last = { id: call.id, inspection };
      const judged = await Promise.all(inspection.matches.map((match) => judgeRule(match, call, judging)));
      return [...inspection.findings, ...judged.filter((each) => each !== undefined)];
    },
    async started(call) {
      const inspection = last?.id === call.id ? last.inspection : undefined;
      last = undefined;
      const changesRules = inspection?.findings.some(({ code }) => code === "rules_file") ?? false;
      if ((await claim(call, await current(), inspection)) || changesRules)
        renewing.set(call.id, changesRules);
    },
    finished(id) {
      note({ kind: "ended", id, at: now() });
      if (renewing.has(id)) beginTurn(renewing.get(id));
      renewing.delete(id);
    },
    endTurn() {
      note({ kind: "ended", at: now() });
      if (authorship.claims.length === savedClaims) return undefined;
      savedClaims = authorship.claims.length;
      return storedAuthorship(authorship);
    },
    test: async (text, options) => tryOut(text, options, await beginTurn()),
  };
}
