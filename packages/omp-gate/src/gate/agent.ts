import { basename, join } from "node:path";
import { type Gate, judgesPrompts, OMP_GATE_PROFILE, openGate, ruleForConfig } from "@evenhand/gate-policy";
import { nodeWorkspace } from "@evenhand/gate-policy/node";
import { createNodeTransport } from "@evenhand/jev-client/node";
import { openDigestKey } from "@evenhand/ledger/node";
import { complete } from "../host/complete.ts";
import type { CallEvent, Context, Omp, PromptEvent } from "../host/omp.ts";
import { hasScreen, isSubagent, tell } from "../host/person.ts";
import type { Surroundings } from "../host/trusted-environment.ts";
import { askPerson, SUBAGENT_WAIT_MS } from "./ask-person.ts";
import { inviteOthers, type SharedPreflightMessage } from "./code-model.ts";
import { openConfigFile } from "./config-file.ts";
import { findKey } from "./find-key.ts";
import { judgeToolOf } from "./judge-tool.ts";
import { amendPrompt, untilInterrupted } from "./on-prompt.ts";
import {
  AGENT_FILES,
  agentFilesIn,
  receiptsIn,
  SUBAGENT_RECEIPT,
  sinceLastPrompt,
  workIn,
} from "./session-entries.ts";

export { completeGateCommand } from "@evenhand/gate-policy";

/** What a subagent needs of the main agent. */
interface Parent {
  readonly gate: Gate;
  /** The latest context. */
  readonly ctx: Context;
  readonly omp: Omp;
}

interface AgentOptions {
  readonly omp: Omp;
  readonly surroundings: Surroundings;
  readonly parent: Parent | undefined;
  /** The settings where the config file has none. */
  readonly defaults: { readonly mode?: string };
  joinsTurn(): boolean;
}

/** The gate of the main agent or of one subagent, in OMP's terms. */
export function openAgent({ omp, surroundings, parent, defaults, joinsTurn }: AgentOptions, first: Context) {
  const { env, agentDir, configPath } = surroundings;
  const configFile = openConfigFile(configPath, defaults);
  const sessionOf = ({ sessionManager }: Context): string => sessionManager.getSessionId();
  const parentSession = parent && sessionOf(parent.ctx);
  let ctx = first;
  const showStatus = (): unknown => ctx.hasUI && ctx.ui.setStatus("jev-gate", gate.statusLine());

  const gate = openGate({
    profile: OMP_GATE_PROFILE,
    parent: parent?.gate,
    rules: [ruleForConfig(configPath)],
    ports: {
      sessionId: () => sessionOf(ctx),
      loadConfig: configFile.load,
      getKey: (provider) => findKey(surroundings, ctx, provider),
      digestKey: () => openDigestKey(join(agentDir, "jev-gate-digest.key")),
      // Bun's own fetch obeys a proxy from the project's `.env`, whatever it is told. The bundled undici does not.
      transport: createNodeTransport({ env }),
      complete: (request) => complete(ctx, request),
      workspace: nodeWorkspace(() => ctx.sessionManager.getCwd()),
      keepWork: (row) => omp.appendEntry(AGENT_FILES, row),
      notify: (text, level) => tell(ctx, text, level),
      record({ customType, ...data }) {
        omp.appendEntry(customType, data);
        const subagent = basename(ctx.sessionManager.getSessionFile() ?? "unnamed", ".jsonl");
        if (parent && sessionOf(parent.ctx) === parentSession)
          parent.omp.appendEntry(SUBAGENT_RECEIPT, { customType, ...data, subagent });
        showStatus();
      },
    },
  });

  /** Runs in OMP's latest context. The status line is brought up to date as the wait begins, and after it. */
  async function within<Result>(context: Context, work: () => Promise<Result>): Promise<Result> {
    ctx = context;
    const result = work();
    showStatus();
    return result.finally(showStatus);
  }

  const offerTool = judgeToolOf(omp, gate, within);
  let hasKey: Promise<boolean> | undefined;

  /** The tool works in `off` too, if there is a judge. */
  async function settleTool(): Promise<void> {
    const { mode, provider, baseUrl } = configFile.load().config;
    if (mode === "off") hasKey ??= findKey(surroundings, ctx, "typesafe").then(Boolean);
    await offerTool(mode === "off" ? Boolean(provider || baseUrl || (await hasKey)) : judgesPrompts(mode));
  }

  return {
    gate,
    omp,
    get ctx() {
      return ctx;
    },
    async changeSession(context: Context) {
      gate.changeSession();
      await within(context, () => gate.resume(sinceLastPrompt(context), agentFilesIn(context)));
      await settleTool();
    },
    async onPrompt(event: PromptEvent, context: Context) {
      await settleTool();
      const outcome = await untilInterrupted(context, async (signal) => {
        const traceId = await inviteOthers(omp, event, context);
        const canJudge = omp.getActiveTools().includes(gate.judgeTool.name);
        return within(context, () =>
          gate.beginPrompt(event.prompt, { signal, canJudge, traceId, joinsTurn: joinsTurn() }),
        );
      });
      return amendPrompt(agentDir, outcome, event, context);
    },
    // The other plugin's signal is not passed on: its giving up must not end the gate's own preflight.
    sharePreflight: ({ prompt, ctx: context, ...request }: SharedPreflightMessage) =>
      untilInterrupted(context, (signal) =>
        within(context, () => gate.sharePreflight(prompt, request, { signal, joinsTurn: joinsTurn() })),
      ),
    async onCall({ toolName: name, toolCallId: id, input }: CallEvent, context: Context) {
      ctx = context;
      await settleTool();
      const signal = parent && AbortSignal.timeout(SUBAGENT_WAIT_MS);
      // A subagent has no screen, so it borrows the main agent's.
      const ask = (question: string) =>
        askPerson(parent?.ctx ?? context, `Jev Gate${parent ? ", for a subagent" : ""}\n${question}`, signal);
      const verdict = await gate.reviewCall(
        { name, id, input, cwd: context.sessionManager.getCwd() },
        { ask, signal },
      );
      if (verdict.kind === "allow") return undefined;
      // On a screen the blocked call shows its reason. In print mode only the model would see it.
      if (!hasScreen(ctx)) tell(ctx, verdict.reason, "warning");
      return { block: true, reason: verdict.reason };
    },
    endRun: (event: { willContinue?: boolean }, context: Context) =>
      within(context, async () => gate.endRun(event)),
    async runCommand(args: string, context: Context) {
      const { ui, sessionManager } = context;
      const reply = await within(context, () =>
        gate.runCommand(args, {
          configFile,
          ignoredVariables: surroundings.ignored,
          // OMP runs a command in a subagent's prompt as if the person had typed it.
          isFromSubagent: isSubagent(context),
          dialogs: context.hasUI
            ? {
                mostOptions: Infinity,
                select: (title, options, initialIndex) => ui.select(title, options, { initialIndex }),
                confirm: (title, question) => ui.confirm(title, question),
                input: (title, placeholder) => ui.input(title, placeholder),
              }
            : undefined,
          storedReceipts: () => receiptsIn(sessionManager.getEntries()),
          storedWork: () => workIn(sessionManager.getEntries()),
        }),
      );
      if (reply) tell(context, reply.text, reply.level);
      await settleTool();
    },
  };
}
