// The host's loader checks this file's bundle statically. `$` may appear only as `$.noun.method(...)`, or as the
// argument of a top-level function declaration, and each `on` needs a literal name and a function literal.

import { createGateHooks, registerGate, registerGateCommand } from "./gate/hooks.ts";
import type { On, ToolResult } from "./host/api.ts";
import { createPlace, enter, senderOf } from "./host/place.ts";
import { createCockpit } from "./router/cockpit.ts";
import { drawLedger, drawOffer } from "./router/views.ts";

const AFTER_RESUME_MS = 500;
/** A `tool.call` hook would stop the host from moving a fetch to the background. Our own dialogs are questions. */
const HEARD_AS_CALLS = /^(?!(?:WebFetch|AskUserQuestion)$)/;

export function register(on: On, stored: Readonly<Record<string, unknown>>): void {
  // The installer complains of an option that is not set, and refuses an empty one.
  const given = stored.jevApiKey === "none" ? { ...stored, jevApiKey: "" } : stored;
  const place = createPlace();
  const gate = createGateHooks(place, given);
  const cockpit = createCockpit(place, given);
  const { router } = cockpit;

  registerGate(on, place, gate);

  on("session.start", async ($, event, next) => {
    const registering = $.command.register({
      name: "cockpit",
      description: "The router: what it noticed and said, and its settings",
      argumentHint: "[why|ledger|auto|on|off|router|offers|mute|waive|help]",
      // A switch must not wait behind a slow reading or a long turn.
      immediate: true,
    });
    enter($, place);
    place.isInteractive = event.isInteractive;
    cockpit.start();
    await Promise.all([registering, registerGateCommand($), gate.open()]);
    return next(event);
  });

  on("session.end", async ($, event, next) => {
    enter($, place);
    await cockpit.onEnd(event.reason);
    await gate.onEnd();
    return next(event);
  });

  // Not at a plain start, where a call would only cost time.
  on("classic.SessionStart", { source: /^(?!startup$)/ }, async ($, event, next) => {
    enter($, place);
    // No `session.start` follows `/clear` or `/resume`.
    if (event.source === "clear") router.clear();
    else $.clock.after(AFTER_RESUME_MS, cockpit.preview);
    // The rows of the conversation cannot be read yet.
    $.clock.after(AFTER_RESUME_MS, gate.reopen);
    return next(event);
  });

  // `classic.SessionStart` tells of a compaction before the cut is made, which would take rows written then.
  on("session.append", { door: "compaction" }, async ($, event, next) => {
    const result = await next(event);
    enter($, place);
    if (!event.agentId && event.message.type === "user")
      await Promise.all([router.onCompacted(), gate.onCompacted()]);
    return result;
  });

  on("command.run", { command: "cockpit" }, async ($, event) => {
    enter($, place);
    cockpit.resume();
    return { text: await router.runCommand(event.args, senderOf(event.origin)), isTextDisplayOnly: true };
  });

  on("command.run", { command: "effort" }, async (_, event, next) => {
    // With no level it opens a picker, which the router hears of with the next request.
    if (event.args.trim()) router.onEffortSet();
    return next(event);
  });

  // The gate goes first: a prompt that it stops is no task of the router's.
  on("prompt.submit", async ($, event, next) => {
    enter($, place);
    cockpit.resume();
    const gated = await gate.onPrompt(event, next.signal);
    return "drop" in gated ? gated : next(await cockpit.onPrompt(gated));
  }).catch(async (_, event, next) => {
    const drop = next.called ? undefined : gate.refusalOf();
    return drop ? { drop } : next(event);
  });

  on("turn.step", async function* ($, event, next) {
    enter($, place);
    gate.onRequest(event.agentId);
    const effort = event.agentId ? undefined : await cockpit.onRequest(event);
    const result = yield* next(effort ? { ...event, effort } : event);
    // A headless run never writes a row from its last `turn.complete`, and `--continue` would miss the turn's changes.
    if (!place.isInteractive && !event.agentId && result?.stopReason !== "tool_use")
      await Promise.all([cockpit.save(), gate.onAnswer()]);
    return result;
  });

  // A call that the gate refuses never reaches the router.
  on("tool.call", { tool: HEARD_AS_CALLS }, async ($, event, next) => {
    enter($, place);
    const run = async (): Promise<ToolResult> => cockpit.onToolResult(event, await next(event));
    return gate.onCall(event, next.signal, run);
  }).catch(async (_, event, next) => {
    const deny = next.called ? undefined : gate.refusalOf(event.tool);
    return deny ? { deny } : next(event);
  });

  on("agent.spawn", async ($, event, next) => {
    enter($, place);
    const result = await cockpit.onSpawn(event, (spawn) => next(spawn));
    // The oldest host has no `turn.start` for a subagent.
    if (result.agentId) gate.onAssignment(event.prompt, result.agentId);
    return result;
  });

  on("turn.complete", async ($, event, next) => {
    enter($, place);
    gate.onTurnEnd(event.agentId);
    const text = await cockpit.onTurnEnd(event);
    const result = await next(event);
    // The host shows a text that is not the answer's beneath it. Another plugin may have put one there.
    return text
      ? { ...result, text: result.text === event.answer ? text : `${result.text}\n${text}` }
      : result;
  });

  on("ui.render", { component: "Pane", requestId: "cockpit-ledger" }, async ($, event) =>
    drawLedger($.ui.resolve(event), router, event.props.bodyColumns),
  );

  on("ui.render", { component: "AbovePrompt" }, async ($, event, next) =>
    router.offer && !event.props.hasSurvey
      ? drawOffer($.ui.resolve(event), router.offer, router)
      : next(event),
  );

  on("ui.render", { component: "SessionMode" }, async (_, event, next) => {
    const labels = place.statusLine.footer();
    const modes = [...(event.props.modes ?? []), ...labels];
    return next(labels.length > 0 ? { ...event, props: { ...event.props, modes } } : event);
  });
}
