// The one place where a gate's effects are carried out. Beside the history it keeps only the work that is in flight.
import type { JevError, OpenJudge } from "@evenhand/jev-client";
import { type Clock, withDeadline } from "@evenhand/jev-client/timing";
import { type History, toToken } from "@evenhand/ledger";
import { type GateConfig, withRulesChecked } from "../config/config.ts";
import type { Host } from "../hosts/host.ts";
import { failureOf, isOutage } from "../judge/reply.ts";
import { judgesPrompts } from "../model/words.ts";
import { type Draft, issue, type Receipt } from "../receipts/receipts.ts";
import { claim, inspect, type Rules } from "../rules/inspect.ts";
import { judgeRule } from "../rules/judge-rule.ts";
import type { ReadRules } from "../rules/rule.ts";
import { openTurn, type Turn as Project } from "../rules/turn.ts";
import {
  type Asked,
  type GateEffect,
  type GateEvent,
  type GateState,
  isAboutWork,
  type Review,
} from "./events.ts";
import { openHistory } from "./history.ts";
import { judgmentFinished } from "./judgments.ts";
import { digestOf, type GatePorts, judgesOf } from "./ports.ts";
import { judgeSeen, type Preflight, preflightFinished } from "./prompts.ts";
import { workFrom } from "./protect.ts";
import { turnOf } from "./transition.ts";
import { statusLine, type View } from "./view.ts";

/** A host may give a plugin as little as 2 s to shut down. */
const FLUSH_MS = 1500;

export interface RunnerParts {
  readonly host: Host;
  readonly ports: GatePorts;
  readonly clock: Clock;
  /** The program's own. */
  readonly rules: Rules;
  readonly parent: Runner | undefined;
  /** A subagent's, under which its parent stores a copy of each receipt. */
  readonly name: string | undefined;
}

export interface Runner extends RunnerParts {
  readonly history: History<GateState, GateEvent, GateEffect>;
  /** The main agent's. It has the judge, the digest key and the project for all. */
  readonly root: Runner;
  judgeFor(config: GateConfig): OpenJudge;
  digest(text: string): string;
  sessionId(): string;
  view(): View;
  /** Appends the event and carries out its effects. Returns what the last one came to. */
  send<Result = void>(event: GateEvent): Result;
  /** The current turn's, once it has been sent. */
  preflight(): Promise<Preflight> | undefined;
  /** As read for this turn, or anew. Undefined if it cannot be read. */
  project(isFresh?: boolean): Promise<Project | undefined>;
  statusLine(): string | undefined;
  /** Gives what runs in the background a moment to finish. */
  flush(): Promise<void>;
  close(): void;
}

/** Throws if `saved` is not a gate's history. */
export function createRunner(parts: RunnerParts, saved: unknown): Runner {
  const { host, ports, clock, parent, name } = parts;
  const history = openHistory(saved);
  const { judgeFor, close } = parent ?? judgesOf(ports, clock);
  const sessionId = (): string => ports.sessionId?.() ?? "main";
  const parentSession = parent?.sessionId();
  let session = new AbortController();
  let preflight: { readonly turnId: string; readonly reply: Promise<Preflight> } | undefined;
  let project: Promise<Project | undefined> | undefined;
  let background: unknown;

  function view(): View {
    const [loaded, { state }, id] = [withRulesChecked(ports.loadConfig()), history, sessionId()];
    return {
      ...loaded,
      host,
      state,
      sessionId: id,
      turn: turnOf(state, id),
      parent: parent?.history.state,
      rules: [...(loaded.config.rules ?? []), ...parts.rules],
      hasOwnJudge: runner.root.ports.judge !== undefined,
    };
  }

  function inBackground<Result>(work: Promise<Result>): Promise<Result> {
    background = Promise.allSettled([background, work]).then(() => {});
    return work;
  }

  /** A full disk must neither jam the gate nor open it, nor may an async store end the process. */
  function record(draft: Draft): { receipt: Receipt; isLost?: boolean } {
    const { sessionId: of = sessionId() } = draft;
    const receipt = issue(draft, of, clock.now());
    if (of !== sessionId()) return { receipt };
    try {
      const copies = name && parent && parent.sessionId() === parentSession;
      void Promise.allSettled([
        ports.record?.(receipt),
        copies && parent.ports.record?.({ ...receipt, subagent: name }),
      ]);
      return { receipt };
    } catch {
      return { receipt, isLost: true };
    }
  }

  /** Never rejects. Resolves to the reply, with what `record` made of it. */
  async function askJudge(asked: Asked): Promise<object> {
    const { config, request } = asked;
    const [judge, startedAt] = [judgeFor(config), clock.now()];
    const signals = [request.signal, !asked.judgment && session.signal].filter((signal) => !!signal);
    const answer = await judge.ask({ ...request, signal: AbortSignal.any(signals) }).then(
      (result) => ({ result }),
      (error) => ({ failure: failureOf(host, judge, error) }),
    );
    const reply = { judge, startedAt, endedAt: clock.now(), ...answer };
    // A host may be in its next session before it says so.
    if (!asked.judgment && asked.sessionId !== sessionId()) return reply;
    const [stored] = dispatch(
      asked.judgment ? judgmentFinished(asked, reply) : preflightFinished(asked, reply),
    );
    // Nothing waits for an observation, so its news cannot go back with the prompt.
    const news =
      config.mode === "observe" &&
      !asked.judgment &&
      ports.notify &&
      runner.root.send<string>(judgeSeen({ ...view(), config }, judge));
    if (news) ports.notify?.(news, "warning");
    return { ...reply, ...(stored as object) };
  }

  async function judgeRules(review: Review): Promise<unknown> {
    const { call, config, hasJudge, signal, inspection: { findings = [], matches = [] } = {} } = review;
    const judge = hasJudge && matches.length > 0 ? judgeFor(config) : undefined;
    // A pause is an outage only if the failures that led to it were.
    const passesOn = (error: JevError): boolean =>
      config.fallback === "continue" &&
      isOutage((error.code === "paused" && judge?.health().failure) || error);
    const judging = { judge, passesOn, threshold: config.threshold, signal };
    const judged = await Promise.all(matches.map((match) => judgeRule(match, call, judging)));
    return runner.send({
      type: "work-judged",
      review,
      findings: [...findings, ...judged.filter((each) => !!each)],
    });
  }

  function readProject(earlier: ReadRules | undefined): Promise<Project | undefined> {
    const guardPorts = {
      workspace: ports.workspace,
      now: clock.now,
      authorship: () => (history.state.work ?? workFrom([])).authorship,
      note: (note: Parameters<Project["note"]>[0]) => runner.send({ type: "work-noted", note }),
    };
    guardPorts.note({ kind: "prompt" });
    project = openTurn(guardPorts, earlier).then((read) => {
      if (read) runner.send({ type: "work-rules-read", rules: read.own });
      return read;
    });
    return project;
  }

  function carryOut(effect: GateEffect): unknown {
    const { root, send } = runner;
    switch (effect.type) {
      case "record":
        return record(effect.receipt);
      case "record-disposition": {
        const scope = host.namedTools.flatMap((tool) => toToken(tool) ?? []);
        return record({ ...effect.receipt, scope, guardScope: view().config.scope });
      }
      case "record-relock":
        return (
          view().config.mode === "enforce" &&
          record({ of: "guard", turnId: effect.turnId, action: "relocked" })
        );
      case "tell":
        return ports.notify?.(effect.text, effect.level);
      case "reply":
        return effect.value;
      case "ask-judge": {
        const reply = askJudge(effect.asked);
        if (!effect.asked.judgment)
          preflight = { turnId: effect.asked.about.turnId, reply: inBackground(reply as Promise<Preflight>) };
        return reply;
      }
      case "leave-session":
        session.abort();
        [session, project] = [new AbortController(), undefined];
        return;
      case "read-project":
        return readProject(effect.earlier);
      case "inspect": {
        const { review } = effect;
        return root
          .project()
          .then((read) => inspect(review.call, review.rules, read))
          .then((inspection) => send({ type: "work-inspected", review: { ...review, inspection } }));
      }
      case "judge-rules":
        return effect.review.config.mode === "observe"
          ? inBackground(judgeRules(effect.review))
          : judgeRules(effect.review);
      case "ask-person": {
        const { review, findings, question } = effect;
        return Promise.resolve(review.ask?.(question))
          .catch(() => undefined)
          .then((answer) => send({ type: "work-answered", review, findings, answer }));
      }
      case "claim": {
        const { review } = effect;
        return root
          .project()
          .then((read) => claim(review.call, read, review.inspection))
          .then((commits) => root.send({ type: "work-started", review, commits }));
      }
      case "keep-work":
        return ports.keepWork?.(effect.row);
    }
  }

  function dispatch(event: GateEvent): unknown[] {
    const before = history.state;
    const results = history.append(event).map(carryOut);
    if (!isAboutWork(event) && (history.state !== before || results.length > 0))
      ports.showStatus?.(runner.statusLine());
    return results;
  }

  const runner: Runner = {
    ...parts,
    history,
    judgeFor,
    close,
    sessionId,
    view,
    get root() {
      return parent?.root ?? runner;
    },
    digest: parent?.digest ?? digestOf(ports),
    send: <Result>(event: GateEvent) => dispatch(event).at(-1) as Result,
    preflight: () => (preflight?.turnId === history.state.turn?.id ? preflight?.reply : undefined),
    project: async (isFresh) => (!isFresh && (await project)) || readProject(history.state.work?.rules),
    statusLine() {
      const now = view();
      return statusLine(
        now,
        judgesPrompts(now.config.mode) && !now.problem ? judgeFor(now.config).health() : undefined,
      );
    },
    // Running out of time is no fault: what is left is cancelled next.
    flush: () =>
      withDeadline({ timeoutMs: FLUSH_MS, clock }, async () => void (await background)).catch(() => {}),
  };
  return runner;
}
