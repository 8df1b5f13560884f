import {
  CLAUDE_CODE_GATE_PROFILE,
  type Gate,
  type GatePorts,
  judgesPrompts,
  openGate,
  ruleForConfig,
} from "@evenhand/gate-policy";
import { JevError, type JevErrorCode, type Transport } from "@evenhand/jev-client";
import type { Place } from "../host/place.ts";
import { askSmallModel, transportOf, whyRequestsAreUnsafe } from "../host/ways-out.ts";
import type { Entered, Job } from "./job.ts";
import { keyFor } from "./options.ts";
import { openRows, type Rows } from "./rows.ts";
import { type Choices, openSettings, type Settings } from "./settings.ts";

/** All that the gate keeps. Its conversation is opened by the first hook that needs it. */
export interface GateJob extends Job {
  opening?: Promise<Conversation> | undefined;
  current?: Conversation | undefined;
  /** What a headless run chose lasts through its `/clear`. */
  choices?: Choices | undefined;
}

export type EnteredJob = Entered<GateJob>;

/** The gates of a main agent and its subagents, and what the host's events have shown of their turns. */
export interface Conversation {
  readonly settings: Settings;
  readonly rows: Rows;
  readonly main: Gate;
  readonly subagents: Map<string, Gate>;
  /** The policy that each agent has been given. */
  readonly policies: WeakMap<Gate, string>;
  phase: "idle" | "prompted" | "running";
  hasBackgroundWork: boolean;
  /** The main agent's for no id. An id not seen before gets a closed gate. */
  gateOf(agentId: string | undefined): Gate;
  /** Brings the host up to date: the status, the tool and the rows. Never rejects. */
  settle(): Promise<void>;
}

/** Sends nothing where the host could send it elsewhere. */
function safeTransport(place: Place): Transport {
  const send = transportOf(() => place.host);
  return async (request) => {
    const code = await whyRequestsAreUnsafe(place.host);
    if (code) throw new JevError(code as JevErrorCode, "Nothing was sent.", { blame: "setup" });
    return send(request);
  };
}

async function offerTool(job: EnteredJob, { judgeTool }: Gate, isWanted: boolean): Promise<void> {
  const offered = job.tool;
  if (isWanted === (offered !== undefined)) return;
  const { description, parameters: inputSchema } = judgeTool;
  // The host puts `mcp__cockpit__` before the name.
  const tool = {
    name: "jev-judge",
    title: "Jev Judgment",
    description,
    inputSchema,
    isDeferred: false,
    isReadOnly: true,
  };
  const refused = (): undefined =>
    void job.place.host.log(
      `The host refused the tool ${judgeTool.name}, so the agent cannot open Jev Gate.`,
    );
  job.tool = isWanted ? job.calls.registerTool(tool).catch(refused) : undefined;
  await (job.tool ?? (await offered)?.dispose?.().catch(() => {}));
}

async function open(job: EnteredJob): Promise<Conversation> {
  const { place } = job;
  const opening = openRows(job);
  const resumed = opening.then(({ found }) => found.choices ?? job.choices);
  const [sessionId, rows, settings] = await Promise.all([
    job.calls.sessionId(),
    opening,
    openSettings(job, resumed),
  ]);
  let { work } = rows.found;

  async function settle(): Promise<void> {
    const status = main.statusLine();
    if (job.current === conversation) {
      place.statusLine.show("gate", status, /NOT JUDGING|damaged/.test(status ?? ""));
      await offerTool(job, main, judgesPrompts(settings.loaded.config.mode));
    }
    await rows.save({ choices: settings.choices, work });
  }

  const portsFor = (subagent?: string): GatePorts => ({
    sessionId: () => subagent ?? sessionId,
    loadConfig: () => settings.loaded,
    getKey: (_, url) => keyFor(job.options, url),
    digestKey: () => job.digestKey,
    transport: safeTransport(place),
    complete: (request) => askSmallModel(place.host, request),
    notify: (text) => place.host.log(text),
    workspace: job.calls,
    keepWork(row) {
      work = row;
    },
    record(receipt) {
      rows.receipts.push(subagent === undefined ? receipt : { ...receipt, subagent });
      void settle();
    },
  });
  const profile = CLAUDE_CODE_GATE_PROFILE;
  const main = openGate({ profile, ports: portsFor(), rules: [ruleForConfig(settings.path)] });
  const subagents = new Map<string, Gate>();
  const conversation: Conversation = {
    ...{ settings, rows, main, subagents, settle },
    policies: new WeakMap(),
    phase: "idle",
    hasBackgroundWork: false,
    gateOf(agentId) {
      if (agentId === undefined) return main;
      const gate = subagents.get(agentId) ?? openGate({ profile, ports: portsFor(agentId), parent: main });
      subagents.set(agentId, gate);
      return gate;
    },
  };
  // Every prompt that uses an `allow` leaves a receipt after it.
  await main.resume(rows.receipts, work && [work]);
  job.current = conversation;
  await settle();
  return conversation;
}

/** Takes up the conversation that the host has loaded, once. */
export function conversationOf(job: EnteredJob): Promise<Conversation> {
  job.opening ??= open(job).catch((error) => {
    job.opening = undefined;
    throw error;
  });
  return job.opening;
}

export async function endConversation(job: EnteredJob): Promise<void> {
  const ended = job.current;
  for (const gate of ended?.subagents.values() ?? []) gate.changeSession();
  ended?.main.endRun();
  await ended?.main.shutDown();
  [job.opening, job.current, job.choices] = [undefined, undefined, ended?.settings.choices];
  await ended?.settle();
}
