import { signedHash } from "../../hash.ts";
import type { SplitPrompt } from "../../model/split-prompt.ts";
import { keepBothEnds } from "../../prompt/clip.ts";
import { type Cues, cuesOf, pairOf, piecesOf, sharing } from "../../prompt/kind.ts";
import { indexByWord } from "../../prompt/patterns.ts";

/**
 * Stems that play one part in a report of trouble. With them, what is learned of "doesn't load" holds for "never
 * appears" too. A part has no weight of its own: training gives it one, alone and beside its neighbours.
 */
const PART_OF = indexByWord({
  "<not>": `not no never cant cannot dont doesnt didnt isnt arent wasnt wont nothin havent hasnt couldn unable none werent
    nope neithe doesn dosent não nao pas rien nicht nichts kein keine не нет ничего non nie 不 没 沒 无 無 未 안 않 못`,
  "<bad>": `fail fails failed failin failur error errors broke broken breaks crash crashe crashi wrong incorr bug bugs buggy
    issue issues proble except missin empty blank stuck hangs hangin freeze frozen disapp gone lost weird odd strang
    messed duplic twice overla overfl cutoff flicke undefi null nan invali warnin unread invisi slow worse glitch
    misali traceb erro erros falla falhou erreur fehler ошибка ошибку 错 錯`,
  "<work>": `work works workin worked load loads loadin show shows showin shown see seeing appear visibl displa render open
    opens happen change fix fixed help helped respon update save saved saving find found right correc proper trigge run
    runnin start effect funcio marche foncti funkti работа`,
  "<still>":
    "still again same anymor yet keeps keep now persis remain ainda sigue toujou immer noch wieder опять 还 還 依 仍",
  "<if>": "if should make ensure add when case any whethe sure handle without unless would could",
  "<you>": "you youre your u",
  "<seem>": "seems seem looks look think like gettin get got",
  "<good>": "great nice perfec good thanks awesom cool ok okay alrigh better",
  "<but>": "but howeve though only instea althou 但 可",
  "<why>": "why whats what where how",
});
const SENTENCE_ENDS = ".?!\n";
/** How many of the next pieces count as a part's neighbours. */
const REACH = 3;
const MAX_LENGTH = { own: 1000, pasted: 2000, pastedWords: 600 };
const ERROR_OUTPUT =
  /error|exception|traceback|fail|panic|fatal|cannot|not found|denied|uncaught|warning|\b[45]0\d\b|错误|失败/i;

/** The hashes of each part, alone and with the words and parts around it. */
function phrasingOf(pieces: readonly string[]): number[] {
  const found: number[] = [];
  pieces.forEach((piece, at) => {
    const part = PART_OF.get(piece);
    if (!part) return;
    found.push(
      signedHash(part),
      pairOf(String(pieces[at - 1]), " ", part),
      pairOf(part, " ", String(pieces[at + 1])),
    );
    for (const next of pieces.slice(at + 1, at + 1 + REACH)) {
      if (SENTENCE_ENDS.includes(next)) return;
      const nextPart = PART_OF.get(next);
      if (nextPart)
        found.push(pairOf(part, "…", nextPart), pairOf(part, "…", next), pairOf(piece, "…", nextPart));
    }
  });
  return found;
}

/** A message's words in their order, its phrasing of trouble, and what sort of text was pasted. */
export function complaintCuesOf(message: SplitPrompt): Cues[] {
  const { own, pasted } = message;
  const phrasing = phrasingOf(piecesOf(keepBothEnds(own, MAX_LENGTH.own, " ")));
  const cues = [...cuesOf(message), sharing(phrasing, 0.6, 0.3)];
  if (pasted === "") return cues;
  const isError = ERROR_OUTPUT.test(keepBothEnds(pasted, MAX_LENGTH.pasted, " "));
  const words = piecesOf(keepBothEnds(pasted, MAX_LENGTH.pastedWords, " ")).map((piece) =>
    pairOf("pasted:", " ", piece),
  );
  return [...cues, { hashes: [signedHash(`pasted error: ${isError}`)], weight: 1 }, sharing(words, 1, 0.4)];
}
