import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startJevServer } from "@evenhand/jev-client/testing";
import { parse } from "csv-parse/sync";
import { expect, onTestFinished, test } from "vitest";
import { jsonLines, runCli, scratchFolder } from "./run-cli.ts";

const QUESTIONS = { team: { question: "Whose is it?", options: ["billing", "bugs", "sales"] } };
const CSV = 'id,text,team\n1,"Refund me, please",billing\n2,It crashes,bugs\n';
const ANSWERED =
  /^id,text,team,team_answer,team_confidence,ask_error\n1,"Refund me, please",billing,billing,[\d.]+,\n2,It crashes,bugs,bugs,[\d.]+,\n$/;

/** Unscripted, the server picks the first option, so "Hm" flips with the order. */
const soundly = ({ state, questions }) => ({
  answers: Object.fromEntries(
    questions.flatMap(({ id }) =>
      /^Hm/.test(state) ? [] : [[id, /refund/i.test(state) ? "billing" : "bugs"]],
    ),
  ),
});

async function aJob(content, { questions = QUESTIONS, respond = soundly } = {}) {
  const server = await startJevServer({ respond });
  onTestFinished(() => server.close());
  const folder = scratchFolder();
  const [rows, asked, out] = ["rows", "questions.json", "out"].map((name) => join(folder, name));
  writeFileSync(rows, content);
  writeFileSync(asked, typeof questions === "string" ? questions : JSON.stringify(questions));
  const env = { TYPESAFE_BASE_URL: server.url };
  return {
    server,
    rows,
    out,
    ask: (...flags) => runCli(["ask", rows, "--questions", asked, ...flags], { env }),
  };
}

test("the rows come back with answers, only the named column is sent, and a rerun asks nothing", async () => {
  const { server, rows, ask } = await aJob(CSV);
  const first = await ask();
  expect(first).toMatchObject({ code: 0, stdout: expect.stringMatching(ANSWERED) });
  expect(server.requests.map(({ state }) => state).sort()).toEqual(["It crashes", "Refund me, please"]);
  expect(await ask()).toEqual({ ...first, stderr: expect.stringContaining("2 rows, 2 of them from") });
  expect(server.requests).toHaveLength(2);
  expect(readFileSync(`${rows}.journal`, "utf8")).not.toMatch(/refund|crashes/i);
});

test("a run that an empty account stops goes on where it was", async () => {
  const { server, out, ask } = await aJob(CSV);
  server.respondWith((request) =>
    /crashes/.test(request.state) ? { status: 402, body: "{}", delayMs: 300 } : soundly(request),
  );
  expect(await ask("--out", out)).toMatchObject({ code: 1, stderr: expect.stringContaining("no credit") });
  server.respondWith(soundly);
  expect((await ask("--out", out)).stdout).toContain("2 rows, 1 of them from");
  expect(readFileSync(out, "utf8")).toMatch(ANSWERED);
});

test("a budget stops the run before the row that would pass it", async () => {
  const { server, ask } = await aJob(CSV);
  expect(await ask("--max-tokens", "1")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--max-tokens"),
  });
  expect(server.requests).toHaveLength(1);
});

test("JSON Lines keep their own text, and a row with nothing to send keeps its place", async () => {
  const { ask } = await aJob('{"id": 12345678901234567891, "Text": "Refund"}\r\n{}\n');
  const { stdout, code } = await ask();
  expect([code, ...stdout.trim().split("\n")]).toEqual([
    1,
    expect.stringMatching(
      /^\{"id": 12345678901234567891, "Text": "Refund","team_answer":"billing",.*"ask_error":null\}$/,
    ),
    '{"team_answer":null,"team_confidence":null,"ask_error":"invalid_state"}',
  ]);
});

test("a yes/no question and a scale are asked in both orders too", async () => {
  const questions = {
    "Is urgent": "Is it urgent?",
    risk: { question: "How risky?", levels: ["low", "high"] },
  };
  const { ask } = await aJob("text\nIt crashes\n", { questions, respond: () => ({}) });
  expect(parse((await ask()).stdout, { columns: true })).toMatchObject([
    { "Is urgent_answer": "", "Is urgent_confidence": "0", risk_answer: "", risk_confidence: "0" },
  ]);
});

test("labels give accuracy, order flips and a threshold", async () => {
  const some = (count, text, team) =>
    Array.from({ length: count }, (_, index) => ({ text: `${text} ${index}`, team }));
  const rows = [
    ...some(70, "Refund", " Billing"),
    ...some(8, "Hm", "sales"),
    ...some(2, "Refund", "sales"),
    ...some(5, "Crash", ""),
  ];
  const { out, ask } = await aJob(jsonLines(rows));
  const summary = async (precision) =>
    JSON.parse((await ask("--labels", "team", "--precision", precision, "--out", out, "--json")).stdout)
      .questions.team;
  expect(await summary("90%")).toMatchObject({
    orderFlips: { count: 8, of: 85 },
    accuracy: { count: 70, of: 80 },
    accuracyWhenAgreed: { count: 70, of: 72 },
    threshold: { coverage: 72 / 80 },
  });
  expect((await summary("0.95")).threshold).toBeNull();
  expect((await ask("--labels", "team=team")).stderr).toMatch(
    /order flips +9.4% \(8\/85\).*accuracy +87.5%.*threshold +none/s,
  );
});

test("no cell becomes a formula, and a number keeps its sign", async () => {
  const cells = ["=1+1", "@SUM(A1)", "+cmd|calc", "-2+3", "\t=1", "a;=1"];
  const { server, ask } = await aJob(`text,=head,sum\n${cells.map((cell) => `"${cell}",x,-1.5`).join("\n")}`);
  const { stdout } = await ask();
  const [header, ...rows] = parse(stdout);
  expect([header[1], rows[0][2]]).toEqual(["'=head", "-1.5"]);
  expect(rows.map(([text]) => text)).toEqual(["'=1+1", "'@SUM(A1)", "'+cmd|calc", "'-2+3", "'\t=1", "a;=1"]);
  expect(stdout).toContain('"a;=1"');
  expect(server.requests.map(({ state }) => state)).toContain("=1+1");
});

test.each([
  ["a byte order mark and CRLF", `\uFEFF${CSV.replaceAll("\n", "\r\n")}`, ","],
  ["semicolons", "id;text;team\n1;Refund me, please;billing\n2;It crashes;bugs", ";"],
  ["tabs", "id\ttext\tteam\n1\tRefund me, please\tbilling\n2\tIt crashes\tbugs", "\t"],
  ["empty rows, and a header in capitals", `\n${CSV.replace("text", " TEXT ")},,\n\n`, ","],
])("a file with %s gets the same answers, in its own form", async (_, content, delimiter) => {
  const { out, ask } = await aJob(content);
  await ask("--out", out);
  const written = readFileSync(out, "utf8");
  expect(written.startsWith("\uFEFF")).toBe(content.startsWith("\uFEFF"));
  expect(parse(written, { delimiter, bom: true, from: 2 }).map((cells) => cells.slice(0, 4))).toEqual([
    ["1", "Refund me, please", "billing", "billing"],
    ["2", "It crashes", "bugs", "bugs"],
  ]);
});

test.each([
  [`${CSV}3,Hello, world,bugs\n`, [], "rows:4: 4 cells under a header of 3"],
  [`${CSV}3,Hello, world,\n`, [], "rows:4: 4 cells under a header of 3"],
  [`${CSV}3,"Hello,bugs\n`, [], "a quotation mark is out of place"],
  [Buffer.from(`${CSV}3,café,bugs\n`, "latin1"), [], "not UTF-8"],
  [Buffer.from(`\uFEFF${CSV}`, "utf16le"), [], "UTF-16"],
  [
    CSV.replace("text", "body"),
    [],
    'no column "text" (name the one to send with --text); its first row names "id", "body"',
  ],
  [CSV.replace("id", "Text"), [], 'two columns are named "text"'],
  [CSV.replace("id", "team_answer"), [], 'already has "team_answer"'],
  [`${CSV}3,Hello,bgus\n`, ["--labels", "team"], 'rows:4: the label "bgus" is no answer to "team"'],
  [CSV, ["--text", "team", "--labels", "team"], "both the text and the labels"],
  [CSV, ["--labels", "kind=team"], "the questions are team"],
  ['{"text":"a"}\n{"text":', [], "rows:2: not valid JSON"],
  ["id,text\n", [], "has no rows"],
  [CSV, [], '"team" must be a text', { team: { question: "Whose?", option: ["a", "b"] } }],
  [CSV, [], "not valid JSON", '{"team": '],
])(
  "bad input is refused before anything is sent (%#)",
  async (content, flags, message, questions = undefined) => {
    const { server, out, ask } = await aJob(content, { questions });
    expect(await ask("--out", out, ...flags)).toEqual({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
    expect([server.requests.length, existsSync(out)]).toEqual([0, false]);
  },
);

test("neither --out nor --journal can spoil the rows", async () => {
  const { rows, ask } = await aJob(CSV);
  expect([(await ask("--out", rows)).code, (await ask("--journal", rows)).code]).toEqual([2, 2]);
  expect(readFileSync(rows, "utf8")).toBe(CSV);
});
