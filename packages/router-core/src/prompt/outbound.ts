import { type CredentialKind, findCredential, maskDoubtful } from "@evenhand/jev-client/secrets";
import type { SplitPrompt } from "../model/split-prompt.ts";
import { keepBothEnds } from "./clip.ts";

const MAX_STATE_LENGTH = 400;
const PASTE_LABEL = " | pasted: ";
/** Less of a paste than this tells a reader nothing. */
const MIN_PASTE_LENGTH = 20;

/** All that a reader outside the process may see of a prompt. */
export type Outbound =
  | { readonly isWithheld: true; readonly credential: CredentialKind }
  | {
      readonly isWithheld: false;
      readonly state: string;
      readonly isClipped: boolean;
      readonly masked: number;
    };

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

/** The whole prompt is screened, not just the excerpt: a credential anywhere withholds all of it. */
export function outboundOf(prompt: string, parts: SplitPrompt): Outbound {
  // Intake rewrites control characters, which can bring a shape to light, so a changed text is screened again.
  const sorted = `${parts.own}\n${parts.pasted}`;
  const isUnchanged = sorted === prompt || sorted === `${prompt}\n`;
  const credential = findCredential(prompt) ?? (isUnchanged ? undefined : findCredential(sorted));
  if (credential) return { isWithheld: true, credential };

  const own = maskDoubtful(oneLine(parts.own));
  const pasted = maskDoubtful(oneLine(parts.pasted));
  const request = `task: ${own.text}`.trimEnd();
  const room = MAX_STATE_LENGTH - request.length - PASTE_LABEL.length;
  const hasPaste = pasted.text !== "" && room >= MIN_PASTE_LENGTH;
  const state = hasPaste
    ? request + PASTE_LABEL + keepBothEnds(pasted.text, room, " … ")
    : keepBothEnds(request, MAX_STATE_LENGTH, " … ");
  const isClipped = request.length > MAX_STATE_LENGTH || pasted.text.length > (hasPaste ? room : 0);
  return { isWithheld: false, state, isClipped, masked: own.count + pasted.count };
}
