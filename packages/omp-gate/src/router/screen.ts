import type { Dialog, OfferAnswer } from "@evenhand/router-core";
import type { Context } from "../host/omp.ts";
import { tell } from "../host/person.ts";
import type { Conversation } from "./place.ts";

/** A digit that another key follows sooner is the start of a message. */
const LONE_KEY_MS = 500;

/** OMP writes a notice over the one before it, so those that come together are shown as one. */
export function notify(conversation: Conversation, text: string): void {
  const { notices, ctx } = conversation;
  if (ctx.mode !== "tui") tell(ctx, text, "info");
  else if (notices.push(text) === 1) ctx.setTimeout(() => tell(ctx, notices.splice(0).join("\n"), "info"), 0);
}

export async function choose(ctx: Context, dialog: Dialog): Promise<string | undefined> {
  // OMP takes a digit for an option whose label begins with it.
  const items = dialog.options.map((option, index) => {
    const [label, description = ""] = option.split(/: (.*)/);
    return { label: `${index + 1}. ${label}`, description };
  });
  // The first line is drawn in the frame, and is cut where the screen is narrow.
  const title = `Cockpit\n${dialog.question}`;
  const helpText = `1-${items.length} or Enter chooses · Esc changes nothing`;
  const chosen = await ctx.ui.select(title, items, { initialIndex: 0, helpText });
  return dialog.options[items.findIndex(({ label }) => label === chosen)];
}

export function drawOffer({ ctx: { mode, ui }, router: { offer } }: Conversation): void {
  if (mode !== "tui") return;
  // No-break spaces keep a key with its label on a narrow screen.
  const keys = offer?.choices.map(({ key, label }) =>
    `${ui.theme.fg("accent", `${key}:`)} ${label}`.replaceAll(" ", "\u00a0"),
  );
  ui.setWidget("cockpit", offer && keys && [[ui.theme.bold(offer.title), ...keys].join("  ")]);
}

export const answerTyped = ({ router }: Conversation, text: string): OfferAnswer | undefined =>
  router.offer?.choices.find(({ key }) => key === text)?.answer;

/**
 * Call it before each key reaches the screen. The key is left to land, and counts if it is then all that the prompt
 * holds. So a digit that is typed into a dialog, or that begins a message, answers nothing.
 */
export function watchKey(conversation: Conversation, take: (answer: OfferAnswer) => unknown): void {
  const { ctx, router } = conversation;
  const offered = router.offer?.choices;
  if (!offered || ctx.ui.getEditorText() !== "") return;
  ctx.setTimeout(() => {
    const answer = answerTyped(conversation, ctx.ui.getEditorText());
    if (!answer || !offered.some((choice) => choice.answer === answer)) return;
    ctx.ui.setEditorText("");
    take(answer);
  }, LONE_KEY_MS);
}
