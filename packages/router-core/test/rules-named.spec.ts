import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { assess } from "../src/advice/assess.ts";
import { KEYWORD, WORDINGS } from "../src/prompt/apply-rules.ts";
import { inputs, raisesNothing } from "./kinds.ts";

const FIRES = {
  "ask-adviser": ["ask opus"],
  "pass-to-adviser": ["run this by opus"],
  "adviser-opinion": ["get a second opinion from opus"],
  "have-adviser-review": ["have opus look at it"],
  "ship-release": ["cut a release"],
  "security-work": inputs`
    Add two-factor authentication
    implement refresh token rotation
    set up SSO for the admin panel`,
  "named-attack": inputs`
    Fix the SQL injection vulnerability
    Is there an SSRF here?`,
  "open-access": inputs`
    /admin lets anyone in without logging in
    /export is reachable without auth
    anyone can delete a post without a password
    logged-out users can open the reports with no login
    /invoices shows other customers' invoices
    I can read someone else's messages`,
  "design-structure": ["split the monolith into services"],
  "migrate-platform": inputs`
    migrate express to fastify
    Port our Django app to FastAPI
    can you move us from MySQL to Postgres
    let's switch from REST to GraphQL
    convert the frontend from Vue.js to Next.js
    migrate to svelte from react
    replace mongo with postgres
    rewrite the backend in Rust
    plan the migration from heroku to aws
    we need to migrate angularjs -> react`,
  "choose-store": inputs`
    postgres or dynamo for this?
    Redis vs Memcached for sessions
    should we use mongo or postgres
    For the event log, kafka or sqs?
    sqlite, duckdb or postgres here?
    help me choose between mysql and cassandra
    should this live in redis or postgres?
    which database should we use for metrics
    Postgres vs. DynamoDB?
    sql or nosql?`,
  "concurrency-or-leak": inputs`
    Fix the deadlock in the pool
    there is a memory leak somewhere`,
  "flaky-check": inputs`
    fix the flaky login test
    our e2e suite has been flaky lately, find out why`,
  "intermittent-fault": inputs`
    We are seeing intermittent 502s
    uploads fail intermittently
    the worker randomly crashes`,
  "cause-of-occasional-fault": ["It sometimes sends twice. Investigate."],
  "works-only-here": inputs`
    tests pass locally but fail in CI
    Works on my machine, breaks in prod
    It works fine locally. It crashes on staging.
    CI is red but everything passes locally
    green locally, red on github actions
    works in dev but not in production
    the build fails in docker though it works locally
    locally it works but once deployed the server errors`,
  "fails-only-there": inputs`
    this only fails in CI
    the import crashes in production only
    it times out on staging but not locally`,
  "why-slow": inputs`
    why is this endpoint so slow
    Why's the dashboard slow?
    why does the build take so long
    why is checkout suddenly slower
    figure out why our search takes 12 seconds
    what's making the page so sluggish
    what is slowing down the import
    how come my query got so slow`,
  "find-every-use": ["list all usages of the old client"],
  "survey-codebase": ["scan the entire repo for dead code"],
  "explain-codebase": inputs`
    explain this codebase
    Can you walk me through the repo?
    give me a quick overview of this project
    help me understand this code base
    how is this repo structured
    how does this project work?
    explain the architecture of this repository to me
    get familiar with the codebase first
    what does this repo do`,
  "independent-parts": ["two unrelated fixes: the footer and the importer"],
};

test("every rule has a name of its own, and examples", () => {
  expect(WORDINGS.map(({ name }) => name).sort()).toEqual(Object.keys(FIRES).sort());
});

describe.each(Object.entries(FIRES))("%s", (rule, prompts) => {
  test.each(prompts)("settles %j", (prompt) => {
    expect(assess(prompt).ruling.matches.map((match) => match.rule)).toEqual([rule]);
  });
});

describe("near misses are left to the reader", () => {
  raisesNothing(inputs`
    explain this function
    explain the repository pattern
    describe the project deadline
    summarize this repo in one line
    how does this project handle dates
    make sure it passes locally so it won't fail in CI
    the tests fail locally and in CI
    it doesn't work locally and fails in CI too
    works locally, now deploy it to staging
    it passes locally but fails in CI because NODE_ENV is unset
    make the warning fail only in CI
    why are you so slow
    why is the slow query log empty
    why is the fade so slow
    add a slow mode
    migrate jest to vitest
    convert this component from vue to react
    convert this query from mysql to postgres
    move the rest to next week
    don't migrate express to fastify
    we migrated from express to fastify last year
    we support sqlite, postgres or mysql
    postgres or mysql, either is fine
    keep room for another store (e.g. mongo or redis) later
    is this postgres or mysql syntax
    users can sort the list without a login prompt flashing`);
});

/** The generator knows no assertions. Without them a pattern matches more, which only makes the test harder. */
function withoutAssertions(source: string): string {
  let depth = 0;
  return source.replace(/\\.|\[(?:\\.|[^\]])*\]|\((?:\?<?[=!])?|./g, (piece) => {
    const wasInside = depth > 0;
    if (piece.startsWith("(?") || (wasInside && piece === "(")) depth++;
    if (wasInside && piece === ")") depth--;
    return wasInside || depth > 0 || /^\\[b\d]$/.test(piece) ? "" : piece.replace(/^S$/, "(?:redis)");
  });
}

test.each(WORDINGS)(
  "whatever $name matches has a keyword, or the rules would not be tried",
  async ({ pattern }) => {
    const source = withoutAssertions(pattern().source)
      .replaceAll("(?:redis)+", "redis")
      .replaceAll("}?", "}");
    const phrases = await fc.sample(fc.stringMatching(new RegExp(`^(?:${source})$`)), {
      seed: 1,
      numRuns: 300,
    });
    expect(phrases.filter((phrase) => !KEYWORD.test(`${phrase} `))).toEqual([]);
  },
);
