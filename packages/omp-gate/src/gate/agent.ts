import { basename, join } from "node:path";
import { type Gate, judgesPrompts, OMP_GATE_PROFILE, openGate } from "@evenhand/gate-policy";
import { nodeWorkspace } from "@evenhand/gate-policy/node";
import { createNodeTransport } from "@evenhand/jev-client/node";
import { openDigestKey } from "@evenhand/ledger/node";
import { complete } from "../host/complete.ts";
import type { CallEvent, Context, Omp, PromptEvent } from "../host/omp.ts";
import { hasScreen, isSubagent, tell } from "../host/person.ts";
import type { Surroundings } from "../host/trusted-environment.ts";
import { inviteOthers, type SharedPreflightMessage } from "./code-model.ts";
import { openConfigFile } from "./config-file.ts";
import { findKey } from "./find-key.ts";
import { amendPrompt, askPerson, dialogsOf, untilInterrupted } from "./person.ts";
import * as entries from "./session-entries.ts";

export { completeGateCommand } from "@evenhand/gate-policy";

/** OMP gives a subagent's hook 30 s, and stops that clock only for the agent's own dialogs. */
const SUBAGENT_WAIT_MS = 27_000;

/** One agent's place in OMP. */
export interface Seat {
  readonly omp: Omp;
  readonly surroundings: Surroundings;
  /** The settings where the config file has none. */
  readonly defaults: { readonly mode?: string };
  /** The latest context. */
  ctx: Context;
  joinsTurn(): boolean;
}

/** The gate of the main agent or of one subagent, in OMP's terms. */
export function openAgent(seat: Seat, parent?: { readonly gate: Gate; readonly seat: Seat }) {
  const { omp, surroundings, joinsTurn } = seat;
  const { env, agentDir, configPath } = surroundings;
  const configFile = openConfigFile(configPath, seat.defaults);
  const gate = openGate({
    profile: OMP_GATE_PROFILE,
    parent: parent?.gate,
    name: basename(seat.ctx.sessionManager.getSessionFile() ?? "unnamed", ".jsonl"),
    rules: configFile.rules,
    ports: {
      sessionId: () => seat.ctx.sessionManager.getSessionId(),
      loadConfig: configFile.load,
      getKey: (provider) => findKey(surroundings, seat.ctx, provider),
      digestKey: () => openDigestKey(join(agentDir, "jev-gate-digest.key")),
      // Bun's own fetch obeys a proxy from the project's `.env`, whatever it is told. The bundled undici does not.
      transport: createNodeTransport({ env }),
      complete: (request) => complete(seat.ctx, request),
      workspace: nodeWorkspace(() => seat.ctx.sessionManager.getCwd()),
      keepWork: (row) => omp.appendEntry(entries.AGENT_FILES, row),
      notify: (text, level) => tell(seat.ctx, text, level),
      showStatus: (text) => seat.ctx.hasUI && seat.ctx.ui.setStatus("jev-gate", text),
      record(receipt) {
        const { customType, ...data } = receipt;
        if (receipt.subagent) omp.appendEntry(entries.SUBAGENT_RECEIPT, receipt);
        else omp.appendEntry(customType, data);
      },
    },
  });
  const { judgeTool } = gate;
  let hasKey: Promise<boolean> | undefined;
  /** Undefined until the tool has been registered. */
  let isOffered: boolean | undefined;

  /** Offers the model the judge tool, or takes it back. It works in `off` too, if there is a judge. */
  async function settleTool(): Promise<void> {
    const { mode, provider, baseUrl } = configFile.load().config;
    if (mode === "off") hasKey ??= findKey(surroundings, seat.ctx, "typesafe").then(Boolean);
    const isWanted = mode === "off" ? Boolean(provider || baseUrl || (await hasKey)) : judgesPrompts(mode);
    const wasOffered = isOffered;
    if (isWanted === (wasOffered ?? false)) return;
    isOffered = isWanted;
    const others = omp.getActiveTools().filter((name) => name !== judgeTool.name);
    if (wasOffered !== undefined) return omp.setActiveTools(isWanted ? [...others, judgeTool.name] : others);
    omp.registerTool({
      ...judgeTool,
      label: "Jev Judgment",
      // Otherwise OMP offers the tool only through `write`.
      loadMode: "essential",
      approval: "read",
      async execute(id, input, signal) {
        const { text, receipt = {}, isError } = await gate.judge(input, { id, signal });
        return { content: [{ type: "text", text }], details: receipt, isError };
      },
    });
  }

  return {
    gate,
    seat,
    async changeSession(ctx: Context) {
      gate.changeSession();
      await gate.resume(entries.sinceLastPrompt(ctx), entries.agentFilesIn(ctx));
      await settleTool();
    },
    async onPrompt(event: PromptEvent, ctx: Context) {
      await settleTool();
      const outcome = await untilInterrupted(ctx, async (signal) => {
        const traceId = await inviteOthers(omp, event, ctx);
        const canJudge = omp.getActiveTools().includes(judgeTool.name);
        return gate.beginPrompt(event.prompt, { signal, canJudge, traceId, joinsTurn: joinsTurn() });
      });
      return amendPrompt(agentDir, outcome, event, ctx);
    },
    // The other plugin's signal is not passed on: its giving up must not end the gate's own preflight.
    sharePreflight: ({ prompt, ctx, ...request }: SharedPreflightMessage) =>
      untilInterrupted(ctx, (signal) =>
        gate.sharePreflight(prompt, request, { signal, joinsTurn: joinsTurn() }),
      ),
    async onCall({ toolName: name, toolCallId: id, input }: CallEvent, ctx: Context) {
      await settleTool();
      const signal = parent && AbortSignal.timeout(SUBAGENT_WAIT_MS);
      // A subagent has no screen, so it borrows the main agent's.
      const ask = (question: string) =>
        askPerson(
          parent?.seat.ctx ?? ctx,
          `Jev Gate${parent ? ", for a subagent" : ""}\n${question}`,
          signal,
        );
      const verdict = await gate.reviewCall(
        { name, id, input, cwd: ctx.sessionManager.getCwd() },
        { ask, signal },
      );
      if (verdict.kind === "allow") return undefined;
      // On a screen the blocked call shows its reason. In print mode only the model would see it.
      if (!hasScreen(ctx)) tell(ctx, verdict.reason, "warning");
      return { block: true, reason: verdict.reason };
    },
    async runCommand(args: string, ctx: Context) {
      const reply = await gate.runCommand(args, {
        configFile,
        ignoredVariables: surroundings.ignored,
        // OMP runs a command in a subagent's prompt as if the person had typed it.
        isFromSubagent: isSubagent(ctx),
        dialogs: ctx.hasUI ? dialogsOf(ctx) : undefined,
        storedReceipts: () => entries.receiptsIn(ctx.sessionManager.getEntries()),
        storedWork: () => entries.workIn(ctx.sessionManager.getEntries()),
      });
      if (reply) tell(ctx, reply.text, reply.level);
      await settleTool();
    },
  };
}
