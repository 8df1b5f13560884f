import type { Usage } from "../hosts/transcripts/entry.ts";
import type { Replayed } from "./replay.ts";
import type { TokenPart } from "./report.ts";
import { tokensOf } from "./usage.ts";

const CHARACTERS_A_TOKEN = 4;

/**
 * Follows what one conversation's context is made of, and adds the `fresh` tokens of each request to `parts`. Every
 * request sends the whole context again, so a look-up is counted in each later request of its turn, and after that as
 * an earlier turn.
 */
export function followContext(
  parts: Record<TokenPart, number>,
): (replayed: Replayed, fresh: Usage, isNewTurn: boolean) => void {
  /** The input of the first request: instructions, tools and the first message. */
  let opening: number | undefined;
  let latest = 0;
  let beforeThisTurn = 0;
  let lookUpCharacters = 0;

  function shareOut({ input, output }: Usage, fresh: Usage): void {
    parts.output += fresh.output;
    if (input === 0) return;
    opening = Math.min(opening ?? input, input);
    latest = input + output;
    // A copy, or a second count of the same request.
    if (fresh.input < input) parts.otherWork += fresh.input;
    if (fresh.input < input) return;
    const earlierTurns = Math.max(0, Math.min(beforeThisTurn, input) - opening);
    const thisTurn = input - opening - earlierTurns;
    const lookUps = Math.min(thisTurn, Math.round(lookUpCharacters / CHARACTERS_A_TOKEN));
    parts.opening += opening;
    parts.earlierTurns += earlierTurns;
    parts.lookUps += lookUps;
    parts.otherWork += thisTurn - lookUps;
  }

  return ({ note, activity }, fresh, isNewTurn) => {
    if (note.agent || note.type === "side-call") {
      parts[note.agent ? "subagents" : "sideCalls"] += tokensOf(fresh);
      return;
    }
    if (note.type === "request") shareOut(note.usage, fresh);
    if (note.type === "look-up" || (note.type === "tool-result" && activity?.isLookUp))
      lookUpCharacters += note.size;
    if (note.type === "clear") opening = undefined;
    const isEmptied = note.type === "clear" || note.type === "compact";
    if (isEmptied) latest = 0;
    if (isEmptied || isNewTurn) [beforeThisTurn, lookUpCharacters] = [latest, 0];
  };
}
