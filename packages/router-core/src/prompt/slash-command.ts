import { oneOf } from "./patterns.ts";

const SHELL_ESCAPE = /^!(?!important\b) ?[a-z.]/;
const SLASH = /^\/([a-z][\w:-]{0,63})(?:$|\s+([^\n]{0,200}))/i;

const SYSTEM_FOLDER = /^(?:tmp|etc|usr|var|opt|srv|mnt|home|bin|lib|proc)$/;
const USUAL_ROUTE =
  /^(?:admin|api|v\d|dashboard|health|healthz|metrics|graphql|sign-?(?:in|up)|register|account|cart|users|orders|products|webhooks?)$/;
/** People name their own commands for what they do. */
const NAMED_FOR_AN_ACTION = new RegExp(
  `(?:^|-)${oneOf(`
    add|analy[sz]e|ask|audit|brainstorm|build|check|clean|commit|create|debug|deploy|do|document|explain|find|fix
    generate|implement|investigate|lint|make|merge|plan|pr|push|refactor|release|research|review|run|ship|simplify
    summari[sz]e|test|translate|update|verify|work|write`)}(?:-|$)`,
);

const ADVERBS = "(?:(?:still|now|just|always|never|sometimes|also|only|often|no longer|\\w{2,12}ly) ){0,2}";
/** No argument begins like this. A verb with a subject after it asks a question instead: `/btw is this safe`. */
const PREDICATE = new RegExp(
  `^${ADVERBS}${oneOf(`
    (?:is|are|was|has|does|did|can|could|will|should|must)(?:n'?t|not|'t)?(?! (?:this|it|there|that|i|we|you|they|my|our)\\b)
    won'?t|needs|lets|allows|keeps|takes|gives|throws|fails|hangs|shows|seems|looks|sends|serves|accepts|exposes|responds
    (?:returns|redirects|renders|loads|leaks|crashes|breaks|freezes)(?! (?:in|of)\\b)|times out|stopped|broke|[45]\\d\\ds
    (?:endpoint|route|page|handler|url|path|folder|directory) \\S+`)}(?![\\w'])`,
);
/** These may also be a command's arguments: `/fix tests in the parser`, `/review 404`. */
const LIKELY_PREDICATE = new RegExp(
  `^${ADVERBS}${oneOf(`
    (?!(?:this|his|its|yes|does|is|was|has|status|previous|as)\\b)[a-z]{2,20}(?:[^s\\W]s|ed) \\S|[45]\\d\\d \\S|(?:and|or|vs) /|(?:->|→|=>)
    (?:not|broken|slow|blank|down|empty|missing|stuck|too|went|got|took|threw|gave)\\b|[a-z]{2,20}ing (?:an? |the |\\d)`)}`,
);

/** Whether a message is a command. `/admin lets anyone in` is not: there the slash opens a sentence's subject. */
export function isCommand(text: string, hostCommand: RegExp): boolean {
  const slash = text.startsWith("/") && SLASH.exec(text);
  if (!slash) return SHELL_ESCAPE.test(text);
  const [, name = "", rest = ""] = slash.map((part) => part?.toLowerCase().replaceAll("’", "'"));
  if (rest === "" || name.includes(":")) return true;
  if (SYSTEM_FOLDER.test(name) || PREDICATE.test(rest)) return false;
  if (hostCommand.test(name) || NAMED_FOR_AN_ACTION.test(name)) return true;
  return !LIKELY_PREDICATE.test(rest) && !(USUAL_ROUTE.test(name) && rest.split(" ").length > 2);
}

/** Of a message that is no command: it names its own subject, as `/feed keeps loading` does. */
export const opensWithRoute = (text: string): boolean => SLASH.test(text);
