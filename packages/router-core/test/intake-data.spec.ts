import { describe, expect, test } from "vitest";
import {
  architectAdvice,
  EFFORT_NOTICE,
  readsLike,
  reviewNotice,
  scoutAdvice,
} from "../src/advice/advice.ts";
import { assess } from "../src/advice/assess.ts";
import { CLAUDE_CODE } from "../src/hosts/claude-code.ts";
import { NEUTRAL_HOST } from "../src/index.ts";
import { inputs, raises, raisesNothing } from "./kinds.ts";

describe("a negated list", () => {
  raisesNothing(inputs`
    Things you must not do:⏎- ask Opus
    Do not:⏎1. push⏎2. ask Opus⏎3. cut a release
    Don't do any of these:⏎⏎* ask Opus⏎⏎* publish the release
    Never:⏎ask Opus⏎cut the release
    ## Out of scope⏎- Add OAuth login⏎- Redesign the data model
    **Forbidden:**⏎- Ask Opus
    Non-goals⏎- migrate express to fastify
    Fix the label. Please avoid the following:⏎a) ask Opus⏎b) ship the release
    You are not allowed to:⏎- ask Opus
    What not to do:⏎• ask Opus
    DON'TS:⏎- tag it, then ask Opus
    Under no circumstances:⏎- ask Opus
    Do not, under any circumstances:⏎- cut a release
    You shouldn't:⏎- [ ] ask Opus
    Constraints (do not do):⏎- ask Opus
    No need to:⏎- ask Opus
    I don't want you to:⏎- commit. Ask Opus.
    Off limits: ask Opus, cut a release
    Do not do these: push; ask Opus; deploy
    Rules:⏎- Never:⏎  - ask Opus
    Do:⏎- fix the label⏎Don't:⏎- ask Opus
    ❌ ask Opus
    Fix the label and ~~ask Opus~~`);
  raises(
    "asked",
    inputs`
      Things you must do:⏎- ask Opus
      Don't forget to:⏎- ask Opus
      Don't:⏎- push⏎Do:⏎- ask Opus
      Do not:⏎- push⏎- deploy⏎⏎Ask Opus to review the plan
      ## Out of scope⏎- billing⏎## Steps⏎1. Ask Opus
      Don't guess: ask Opus
      It doesn't work:⏎- ask Opus why
      Don't merge until you:⏎- ask Opus
      Do not push. Steps:⏎1. fix it⏎2. ask Opus
      Without touching the tests, do these:⏎- ask Opus
      - do not push⏎- ask Opus
      I don't know what is wrong:⏎- ask Opus
      Don't touch the tests.⏎- ask Opus first
      Never: push. Ask Opus about the lock.`,
  );
  test("it can rule out subagents", () => {
    expect(assess("Find the parser. Do not:\n- use subagents").ruling.subagents).toBe("refused");
  });
});

describe("data and comments", () => {
  raisesNothing(inputs`
    Import this⏎id,action⏎1,ask opus⏎2,cut the release
    Import this⏎id;note;owner⏎1;ask opus;kim
    Import this⏎id, note, owner⏎1, ask opus, kim
    Import this⏎ask opus,open⏎cut the release,done
    Why does 17,ask opus,open not parse
    Sort it⏎task\towner⏎ask opus\tkim
    Sort it⏎| step |⏎|---|⏎| ask Opus |
    Sort it⏎step | owner⏎ask opus, then merge | kim
    Sort it⏎STEP              OWNER⏎fix the xss in forms   kim
    Validate this⏎name: triage⏎action: ask Opus
    Validate this⏎title: triage⏎note: ask Opus⏎⏎Is it right?
    Validate this⏎fallback: ask Opus
    Validate this⏎on_failure:⏎  - ask Opus⏎  - cut the release
    Validate this⏎description: |⏎  Ask Opus to review it.
    Validate this⏎[triage]⏎next = retry, then ask opus
    Validate this⏎HINT=retry, then ask opus
    Format {"next": "retry, then ask Opus"}
    Format {next: ask opus, tries: 3} for me
    Remove <!-- later, ask Opus --> from the page
    Tidy the page⏎<!--⏎Ask Opus about this⏎-->
    Tidy the page⏎<p>⏎Ask Opus⏎</p>
    Centre <b>Stuck? Ask Opus.</b> on the page
    Tidy the code⏎/*⏎Ask Opus about this⏎*/
    Tidy the code⏎/**⏎ * Fix the race condition⏎ */
    Tidy the code⏎# ask Opus about this⏎retries = 3
    Tidy the code⏎-- ask Opus about this⏎SELECT id FROM users
    Tidy the code⏎'''⏎Ask Opus about this⏎'''
    Delete the line with // TODO: ask Opus
    Run it⏎cat <<EOF⏎Ask Opus⏎EOF
    Tidy it⏎~~~~⏎~~~⏎Ask Opus⏎~~~⏎~~~~`);
  raises(
    "asked",
    inputs`
      id,total⏎1,5⏎2,7⏎Ask Opus why these differ
      Ask Opus about this⏎name: triage⏎retries: 3
      name: triage⏎retries: 3⏎ask Opus if that is enough
      <!-- old -->⏎Ask Opus about the page
      /*⏎old⏎*/⏎Ask Opus about it
      <div>⏎hi⏎</div>⏎Ask Opus why it is blank
      | a | b |⏎| 1 | 2 |⏎Ask Opus about the table
      ok, thanks⏎now, ask opus
      ok,ask opus
      1)\tfix the label⏎2)\task opus
      goal: faster uploads⏎next: ask opus for a plan
      We have 1,000,000 rows, ask Opus what to do
      It matches src/* and lib/* too⏎Ask Opus why
      A stray <!-- breaks the page⏎Ask Opus why
      It gives {ok: false}, ask Opus why
      It broke.  Really.⏎No idea.  Ask Opus.
      # Plan⏎Ask Opus about the lock`,
  );
});

describe.each([CLAUDE_CODE, NEUTRAL_HOST])("the router's own words in $name", ({ router }) => {
  const SAID = [
    architectAdvice(router).text,
    scoutAdvice(router).text,
    EFFORT_NOTICE.text,
    reviewNotice(router, readsLike(["security", "release"])).text,
    `⚠ cockpit: 3 tests failing, such as ask ${router.adviser} about a race condition · review owed`,
    "1 test failing: cart, then publish the release",
    "This turn skipped a test (cart.spec.ts:4), and ended with 1 test failing: fix the deadlock.",
    'Stuck? 2 tries have not worked, and "cut the release" has failed 3 times.',
    `Say "more effort" or "ask ${router.adviser}" to take it up.`,
    `A review is owed (security): say ask ${router.adviser}, or /cockpit waive.`,
    "Worth a review? 7: Architect review 8: Always 9: Never 0: Not now",
  ];
  raisesNothing(SAID.flatMap((said) => [said, `What does this mean? ${said}`, `${said}\nhide that`]));
  raises(
    "asked",
    SAID.map((said) => `${said}\nok, ask ${router.adviser}`),
  );
});
