import { systemClock } from "@evenhand/jev-client/timing";
import { DEFAULT_CONFIG } from "../../src/config/config.ts";
import { createRunner } from "../../src/gate/runner.ts";
import { resolveHost } from "../../src/hosts/host.ts";
import type { Workspace } from "../../src/loss/workspace.ts";
import { type Inspection, inspect, type Rules } from "../../src/rules/inspect.ts";
import { type Judging, judgeRule } from "../../src/rules/judge-rule.ts";
import type { PendingCall } from "../../src/rules/rule.ts";
import { type TryOutOptions, tryOut } from "../../src/rules/try-out.ts";

interface Options {
  readonly workspace?: Workspace;
  /** The rows that `endTurn` gave in this conversation. */
  readonly saved?: readonly unknown[];
}

/** A gate's own machine in `protect`, stepped by hand, so that a test sees the findings and not only the verdict. */
export function createGuards({ workspace, saved = [] }: Options = {}) {
  const rows: object[] = [];
  const config = { ...DEFAULT_CONFIG, mode: "protect" } as const;
  const ports = { workspace, loadConfig: () => ({ config }), keepWork: (row: object) => rows.push(row) };
  const parts = {
    host: resolveHost(),
    ports,
    clock: systemClock,
    rules: [],
    parent: undefined,
    name: undefined,
  };
  const { send, project, view } = createRunner(parts, undefined);
  const inspections = new Map<string, Inspection>();
  send({ type: "work-restored", rows: saved });

  return {
    beginTurn: () => void project(true),
    projectRules: async () => (await project())?.own,
    async check(call: PendingCall, { rules, ...judging }: Judging & { rules: Rules }) {
      const inspection = await inspect(call, rules, await project());
      inspections.set(call.id, inspection);
      const judged = await Promise.all(inspection.matches.map((match) => judgeRule(match, call, judging)));
      return [...inspection.findings, ...judged.filter((each) => each !== undefined)];
    },
    /** As if the person had let it run. */
    async started(call: PendingCall) {
      const inspection = inspections.get(call.id);
      const review = { ...view(), call, hasJudge: false, ...(inspection && { inspection }) };
      await send<unknown>({ type: "work-answered", review, findings: [], answer: true });
    },
    finished: (id: string) => void send({ type: "work-ended", id, at: Date.now() }),
    endTurn() {
      send({ type: "work-ended", at: Date.now() });
      return rows.pop();
    },
    test: async (text: string, options: TryOutOptions) => tryOut(text, options, await project(true)),
  };
}
