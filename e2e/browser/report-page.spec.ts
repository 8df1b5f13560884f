import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { jsonLines, runCli } from "../../packages/router-core/test/run-cli.ts";
import {
  ask,
  CHECKS,
  claudeCode,
  edit,
  failure,
  START,
  say,
} from "../../packages/router-core/test/transcripts.ts";
import { workingDay } from "../../packages/router-core/test/working-day.ts";
import { createSandbox, put, serve } from "../support/sandbox.ts";

const executablePath = ["google-chrome", "chromium"]
  .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);
const COMPLAINT = "It doesn't work, I still get the same error:";
const sandbox = createSandbox();
const path = join(sandbox.root, "report.html");
const served = [];
let browser;
let url;
let hostile;

beforeAll(async () => {
  if (!executablePath) throw new Error("Install Chromium or Chrome.");
  url = await serve(sandbox, (request, _, response) => served.push(request.url) && response.end());
  hostile = [
    `</td></table><script>document.title = "ran"</script>`,
    `<img src="${url}/image" onerror="document.title = 'ran'">`,
    `"'><meta http-equiv="refresh" content="0;url=${url}/">`,
    `</style><style>@import "${url}/style"; &amp; &#60;b&#62; $& \${1}`,
    "wide".repeat(35),
  ];
  for (const [index, text] of hostile.entries()) {
    const runs = CHECKS.map((check) => ask(1000, `${check} # ${text}`, failure()));
    const steps = [
      say(`Make the page show ${text} in bold`),
      ...runs,
      ask(9_000_000),
      { ...edit("page.ts"), model: text },
      say(`${COMPLAINT} ${text}`),
      edit("page.ts"),
      say(COMPLAINT),
    ];
    put(
      join(sandbox.project, `"><b id="${index}">.jsonl`),
      jsonLines(claudeCode(steps, { name: `hostile-${index}`, cwd: `/shop ${text}` })),
    );
  }
  for (let day = 0; day < 20; day++) {
    const rows = claudeCode(workingDay(day), { name: `day-${day}`, start: START + day * 86_400_000 });
    put(join(sandbox.project, `${day}.jsonl`), jsonLines(rows));
  }
  expect((await runCli(["report", sandbox.project, "--html", path])).code).toBe(0);
  browser = await chromium.launch({ executablePath, env: sandbox.env });
  sandbox.defer(() => browser.close());
});
afterAll(() => sandbox.close());

async function open(options) {
  const page = await browser.newPage(options);
  onTestFinished(() => page.close());
  const [requests, messages] = [[], []];
  page.on("request", (request) => requests.push(request.url()));
  page.on("console", (message) => messages.push(message.text()));
  await page.goto(pathToFileURL(path).href, { waitUntil: "networkidle" });
  for (const summary of await page.locator("summary").all()) await summary.click();
  return { page, requests, messages };
}

test.each([false, true])(
  "it loads nothing and text stays text, with its policy set aside: %s",
  async (bypassCSP) => {
    const { page, requests, messages } = await open({ bypassCSP });
    expect([requests, served, messages, await page.title()]).toEqual([
      [pathToFileURL(path).href],
      [],
      [],
      "Evenhand report",
    ]);
    expect(await page.locator("script, img, link, body style, body meta, b[id], [src], [href]").count()).toBe(
      0,
    );
    const [prompts, commands] = await Promise.all(
      ["bdi", "code"].map((tag) => page.locator(`#stuck ${tag}`).allTextContents()),
    );
    const runs = await page.locator("#runs .words > bdi").allTextContents();
    const names = await page.locator(".splits bdi").allTextContents();
    for (const text of hostile) {
      expect([runs, names]).toEqual([
        expect.arrayContaining([`${COMPLAINT} ${text}`]),
        expect.arrayContaining([text]),
      ]);
      expect(prompts).toContain(`Make the page show ${text} in bold`);
      expect(commands).toContain(`${CHECKS[2]} # ${text}`);
    }
  },
);

test("its policy would stop an image that got in", async () => {
  const { page, messages } = await open();
  await page.evaluate((src) => new Promise((onerror) => Object.assign(new Image(), { onerror, src })), url);
  await expect.poll(() => messages.join()).toContain("Content Security Policy");
  expect(served).toEqual([]);
});

test.each([
  ["light", 360],
  ["dark", 360],
  ["light", 1280],
  ["dark", 1280],
])("%s, %i pixels wide: the charts are drawn, and nothing scrolls sideways", async (colorScheme, width) => {
  const { page } = await open({ colorScheme, viewport: { width, height: 800 } });
  const seen = await page.evaluate(() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const widthOf = (selector) =>
      all(selector).reduce((sum, each) => sum + each.getBoundingClientRect().width, 0);
    return {
      overflowing: all("html, section")
        .filter((each) => each.scrollWidth > each.clientWidth)
        .map(({ id }) => id),
      isDark: Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]) < 128,
      stackFilled: widthOf(".stack rect") / widthOf(".stack"),
      weeks: all(".weeks rect.quiet").filter((bar) => bar.getBoundingClientRect().height > 0).length,
    };
  });
  expect(seen).toEqual({
    overflowing: [],
    isDark: colorScheme === "dark",
    stackFilled: expect.closeTo(1, 2),
    weeks: 3,
  });
});
