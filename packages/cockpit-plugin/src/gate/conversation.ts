import {
  type Choices,
  CLAUDE_CODE_GATE_PROFILE,
  type Gate,
  type GatePorts,
  judgesPrompts,
  type Mode,
  openGate,
  type Settings,
} from "@evenhand/gate-policy";
import type { Place } from "../host/place.ts";
import { openConfigFile } from "./config-file.ts";
import { dialogsOf, hostPortsOf, readDigestKey } from "./ports.ts";
import { openRows } from "./rows.ts";

/** What outlasts a conversation. */
export interface Plugin {
  readonly place: Place;
  /** From the person's own settings: the host ignores a project's plugin options. */
  readonly options: Readonly<Record<string, unknown>>;
  /** The judge tool, while the model is offered it. */
  tool?: Promise<{ dispose?(): Promise<void> } | void> | undefined;
  digestKey?: string | undefined;
  /** What a headless run chose lasts through its `/clear`. */
  choices?: Choices | undefined;
  hasEnded?: boolean;
}

/** The settings, the rows and the gates of a main agent and its subagents. */
export interface Conversation {
  readonly settings: Settings;
  readonly subagents: Map<string, Gate>;
  mode(): Mode;
  /** The main agent's for no id. It is opened on first use, so one that stays off is never built. */
  gateOf(agentId?: string): Gate;
  /** Reads what another process may have changed: the config file and the digest key. Never rejects. */
  reread(): Promise<void>;
  /** Brings the host's status, tool and rows up to date. `isLost` if the host has dropped the rows. Never rejects. */
  settle(isLost?: boolean): Promise<void>;
  runCommand(args: string, isHeadless: boolean): Promise<string | undefined>;
  end(): Promise<void>;
}

async function offerTool(plugin: Plugin, judgeTool: Gate["judgeTool"] | undefined): Promise<void> {
  const [{ host }, { tool }] = [plugin.place, plugin];
  if (!judgeTool) {
    plugin.tool = undefined;
    return (await tool)?.dispose?.().catch(() => {});
  }
  const { name, description, parameters: inputSchema } = judgeTool;
  // The host puts `mcp__cockpit__` before the name.
  plugin.tool ??= host
    .registerTool({
      name: "jev-judge",
      title: "Jev Judgment",
      description,
      inputSchema,
      isDeferred: false,
      isReadOnly: true,
    })
    .catch(() => host.log(`The host refused the tool ${name}, so the agent cannot open Jev Gate.`));
  await plugin.tool;
}

export async function openConversation(plugin: Plugin): Promise<Conversation> {
  const { place, options } = plugin;
  const [{ settings, reread, ignoredVariables }, sessionId, rows] = await Promise.all([
    openConfigFile(place, options),
    place.host.sessionId(),
    openRows(place),
  ]);
  const choices = rows.choices ?? plugin.choices;
  if (!(choices?.isUnattended && place.isInteractive)) settings.choices = choices;

  const mode = (): Mode => settings.load().config.mode;
  const subagents = new Map<string, Gate>();
  const shared: GatePorts = { loadConfig: settings.load, notify: (text) => place.host.log(text) };
  const showStatus = (text?: string): void =>
    place.statusLine.show("gate", text, /NOT JUDGING|damaged/.test(text ?? ""));
  let main: Gate | undefined;
  let resuming: Promise<void> | undefined;

  function openMain(): Gate {
    const gate = openGate({
      profile: CLAUDE_CODE_GATE_PROFILE,
      rules: settings.rules,
      ports: {
        ...shared,
        ...hostPortsOf(place),
        sessionId: () => sessionId,
        getKey: (_, url) => settings.keyFor(url),
        digestKey: () => plugin.digestKey,
        showStatus,
        keepWork: (work) => void Object.assign(rows, { work }),
        record(receipt) {
          rows.receipts.push(receipt);
          void rows.save(settings.choices);
        },
      },
    });
    // Every prompt that uses an `allow` leaves a receipt after it.
    resuming = gate.resume(rows.receipts, [rows.work]);
    return gate;
  }

  function gateOf(name?: string): Gate {
    main ??= openMain();
    if (name === undefined) return main;
    const gate =
      subagents.get(name) ?? openGate({ parent: main, name, ports: { ...shared, sessionId: () => name } });
    subagents.set(name, gate);
    return gate;
  }

  async function readKey(): Promise<void> {
    if (judgesPrompts(mode()))
      plugin.digestKey = await readDigestKey(place.host, plugin.digestKey).catch(() => plugin.digestKey);
  }

  async function settle(isLost?: boolean): Promise<void> {
    const judgeTool = mode() === "off" ? undefined : gateOf().judgeTool;
    // The gate has no event for a change of the file.
    showStatus(main?.statusLine());
    await Promise.all([
      resuming,
      offerTool(plugin, judgesPrompts(mode()) ? judgeTool : undefined),
      plugin.digestKey ?? readKey(),
    ]);
    await rows.save(settings.choices, isLost);
  }

  // Only an earlier conversation can have left a status or a tool behind.
  if (mode() !== "off" || plugin.hasEnded) await settle();
  return {
    settings,
    subagents,
    mode,
    gateOf,
    settle,
    reread: async () => void (await Promise.all([reread(), readKey()])),
    async runCommand(args, isHeadless) {
      await reread();
      const store = isHeadless ? settings.unattended : settings;
      const reply = await gateOf().runCommand(args, {
        configFile: { ...store, save: (text, expected) => reread().then(() => store.save(text, expected)) },
        dialogs: place.isInteractive ? dialogsOf(place) : undefined,
        storedReceipts: () => rows.receipts,
        ignoredVariables: await ignoredVariables(),
      });
      // No hook will end this turn, and it must not be open when the gate is next on.
      if (mode() === "off") gateOf().endRun();
      await settle();
      return reply?.text;
    },
    async end() {
      for (const gate of subagents.values()) gate.changeSession();
      main?.endRun();
      await main?.shutDown();
      [plugin.choices, plugin.hasEnded] = [settings.choices, true];
      await rows.save(settings.choices);
    },
  };
}
