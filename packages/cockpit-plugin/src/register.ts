// The host's loader checks this file's bundle statically. `$` may appear only as `$.noun.method(...)`, or as the
// argument of a top-level function declaration, and each `on` needs a literal name and a function literal.

import type { GateJob } from "./gate/conversation.ts";
import {
  gateOnAnswer,
  gateOnCall,
  gateOnCompacted,
  gateOnEnd,
  gateOnLoad,
  gateOnPrompt,
  gateOnRequest,
  gateOnSpawned,
  gateOnStart,
  gateOnTurnEnd,
  refusalOf,
  registerGate,
} from "./gate/hooks.ts";
import type { On, ToolResult } from "./host/api.ts";
import { type Host, hostOf } from "./host/host.ts";
import { createPlace } from "./host/place.ts";
import { senderOf } from "./host/sender.ts";
import { type Cockpit, createCockpit, onConversationEnd, saveRows, started } from "./router/cockpit.ts";
import { onPrompt, onRequest, onToolResult } from "./router/events.ts";
import { onSpawn, onSubagentEnd } from "./router/subagents.ts";
import { drawLedger, drawOffer } from "./router/views.ts";

const AFTER_RESUME_MS = 500;
/** A `tool.call` hook would stop the host from moving a fetch to the background. Our own dialogs are questions. */
const HEARD_AS_CALLS = /^(?!(?:WebFetch|AskUserQuestion)$)/;

export function register(on: On, stored: Readonly<Record<string, unknown>>): void {
  // The installer complains of an option that is not set, and refuses an empty one.
  const given = stored.jevApiKey === "none" ? { ...stored, jevApiKey: "" } : stored;
  const place = createPlace();
  const gate: GateJob = { place, options: given };
  let kept: Cockpit | undefined;
  const using = (host: Host): Cockpit => {
    place.host = host;
    kept ??= createCockpit(place, given);
    return kept;
  };

  registerGate(on, gate);

  on("session.start", async ($, event, next) => {
    const registering = $.command.register({
      name: "cockpit",
      description: "The router: what it noticed and said, and its settings",
      argumentHint: "[why|ledger|auto|on|off|router|offers|mute|waive|help]",
      // A switch must not wait behind a slow reading or a long turn.
      immediate: true,
    });
    const cockpit = using(hostOf($));
    place.isInteractive = event.isInteractive;
    cockpit.router.start();
    await Promise.all([registering, gateOnStart($, gate)]);
    return next(event);
  });

  on("session.end", async ($, event, next) => {
    await onConversationEnd(using(hostOf($)), event.reason);
    await gateOnEnd($, gate);
    return next(event);
  });

  // Not at a plain start, where a call would only cost time.
  on("classic.SessionStart", { source: /^(?!startup$)/ }, async ($, event, next) => {
    // No `session.start` follows `/clear`.
    if (kept && event.source === "clear") using(hostOf($)).router.clear();
    // Only to show the status early: the rows of the conversation cannot be read yet.
    if (kept?.hasEnded) $.clock.after(AFTER_RESUME_MS, () => kept?.hasEnded && kept.router.start());
    gateOnLoad($, gate);
    return next(event);
  });

  // `classic.SessionStart` tells of a compaction before the cut is made, which would take rows written then.
  on("session.append", { door: "compaction" }, async ($, event, next) => {
    const result = await next(event);
    const { router } = using(hostOf($));
    if (!event.agentId && event.message.type === "user")
      await Promise.all([router.onCompacted(), gateOnCompacted($, gate)]);
    return result;
  });

  on("command.run", { command: "cockpit" }, async ($, event) => ({
    text: await started(using(hostOf($))).router.runCommand(event.args, senderOf(event.origin)),
    isTextDisplayOnly: true,
  }));

  on("command.run", { command: "effort" }, async (_, event, next) => {
    // With no level it opens a picker, which the router hears of with the next request.
    if (event.args.trim()) kept?.router.onEffortSet();
    return next(event);
  });

  // The gate goes first: a prompt that it stops is no task of the router's.
  on("prompt.submit", async ($, event, next) => {
    const cockpit = started(using(hostOf($)));
    const limits = { budget: next.budget, signal: next.signal };
    return gateOnPrompt($, gate, event, limits, async (passed) => next(await onPrompt(cockpit, passed)));
  }).catch(async (_, event, next) => {
    const drop = next.called ? undefined : refusalOf(gate);
    return drop ? { drop } : next(event);
  });

  on("turn.step", async function* ($, event, next) {
    gateOnRequest(gate, event.agentId);
    const effort = event.agentId ? undefined : await onRequest(using(hostOf($)), event);
    const result = yield* next(effort ? { ...event, effort } : event);
    // A headless run never writes a row from its last `turn.complete`, and `--continue` would miss the turn's changes.
    if (!place.isInteractive && !event.agentId && result?.stopReason !== "tool_use")
      await Promise.all([kept && saveRows(kept), gateOnAnswer($, gate)]);
    return result;
  });

  // A call that the gate refuses never reaches the router.
  on("tool.call", { tool: HEARD_AS_CALLS }, async ($, event, next) => {
    const cockpit = using(hostOf($));
    const run = async (): Promise<ToolResult> => onToolResult(cockpit, event, await next(event));
    return gateOnCall($, gate, event, next.signal, run);
  }).catch(async (_, event, next) => {
    const deny = next.called ? undefined : refusalOf(gate, event.tool);
    return deny ? { deny } : next(event);
  });

  on("agent.spawn", async ($, event, next) => {
    const cockpit = using(hostOf($));
    const result = await onSpawn(cockpit, event, (spawn) => next(spawn));
    gateOnSpawned(gate, event, result);
    return result;
  });

  on("turn.complete", async ($, event, next) => {
    const cockpit = using(hostOf($));
    await gateOnTurnEnd($, gate, event);
    if (event.agentId) onSubagentEnd(cockpit, event);
    const answer = event.reason === "answer" ? event.answer : undefined;
    const text = event.agentId ? undefined : await cockpit.router.onTurnEnd(answer);
    const result = await next(event);
    // The host shows a text that is not the answer's beneath it. Another plugin may have put one there.
    return text
      ? { ...result, text: result.text === event.answer ? text : `${result.text}\n${text}` }
      : result;
  });

  on("ui.render", { component: "Pane", requestId: "cockpit-ledger" }, async ($, event, next) =>
    kept ? drawLedger($.ui.resolve(event), kept.router, event.props.bodyColumns) : next(event),
  );

  on("ui.render", { component: "AbovePrompt" }, async ($, event, next) =>
    kept?.router.offer && !event.props.hasSurvey
      ? drawOffer($.ui.resolve(event), kept.router.offer, kept.router)
      : next(event),
  );

  on("ui.render", { component: "SessionMode" }, async (_, event, next) => {
    const labels = place.statusLine.footer();
    const modes = [...(event.props.modes ?? []), ...labels];
    return next(labels.length > 0 ? { ...event, props: { ...event.props, modes } } : event);
  });
}
