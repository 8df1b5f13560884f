import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import * as fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { isReadOnlyCommand } from "../../src/shell/read-only-command.ts";
import { commandsIn, createScratch, isInstalled } from "./scratch.ts";

const isHeld = (command) => !isReadOnlyCommand(command);
const OPTIONAL =
  /^(?:jq|file|strings|rev|column|hexdump|shasum|ps|pgrep|lsof|uptime|free|python3|tree|rg|fd)\b/;

let scratch;
beforeAll(() => {
  scratch = createScratch();
});
afterAll(() => scratch.close());

test.for(commandsIn("let-through.txt"))(
  "passes, succeeds and changes nothing: %j",
  async (command, { skip }) => {
    expect(isHeld(command)).toBe(false);
    const [program] = OPTIONAL.exec(command) ?? [];
    skip(program !== undefined && !isInstalled(program), `${program} is not installed`);
    expect(await scratch.run(command)).toMatchObject({ code: 0, changed: [] });
    if (isInstalled("zsh")) expect((await scratch.run(command, { shell: "zsh" })).changed).toEqual([]);
  },
);

test.each(commandsIn("let-through-unrun.txt"))(
  "passes, but needs a service or a toolchain to run: %s",
  (command) => expect(isHeld(command)).toBe(false),
);

// The control: the same check sees each of these. They are written for GNU's programs.
test.for(commandsIn("held-changes.txt"))(
  "is held, and does change something: %j",
  async (command, { skip }) => {
    expect(isHeld(command)).toBe(true);
    skip(process.platform !== "linux", "needs GNU's programs");
    expect((await scratch.run(command)).changed).not.toEqual([]);
  },
);

test.each([...commandsIn("held-doubts.txt"), "", " ", "ls\r", "ls\0", "ls\u00a0-l", "l\\\ns"])(
  "is held, and never run: %j",
  (command) => expect(isHeld(command)).toBe(true),
);

test("a command past 4,000 characters is held, and so is one nested past the parser's limit", () => {
  expect([4000, 4001, 10_000_000].map((length) => isHeld("echo ".padEnd(length, "a")))).toEqual([
    false,
    true,
    true,
  ]);
  expect(isHeld(`${"( ".repeat(900)}touch out${" )".repeat(900)}`)).toBe(true);
});

test("whatever passes of a jumble of quotes, operators and writing words changes nothing", async () => {
  const start = fc.constantFrom("echo ", "find src ", "sort data.csv ", "sed -n ", "uniq ", "git branch ");
  const piece = fc.constantFrom(
    ...[..."'\"\\#$`{},;|&()<>*=!\n  ", "\\\n", "$(", "${", "''", '""'],
    ...["touch out", " -delete", "-o", " out", "w out", "1p", " data.csv", "echo ", "2>&1"],
  );
  const jumble = fc
    .tuple(start, fc.array(piece, { minLength: 2, maxLength: 8 }))
    .map(([a, b]) => a + b.join(""));
  const passed = [...new Set(await fc.sample(jumble, { seed: 1, numRuns: 2000 }))].filter(
    (command) => !isHeld(command),
  );
  expect(passed.length).toBeGreaterThan(100);
  for (const command of passed) expect((await scratch.run(command)).changed, command).toEqual([]);
});

describe("gh, against a stand-in for GitHub", () => {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ method: request.method, url: request.url, body: await text(request) });
    response.setHeader("content-type", "application/json").end('{"data":{},"status":"completed"}');
  });
  let folder;
  let withGh;
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "gh-"));
    const socket = join(folder, "socket");
    await once(server.listen(socket), "listening");
    withGh = createScratch({ "home/.config/gh/config.yml": `version: "1"\nhttp_unix_socket: ${socket}\n` });
  });
  afterAll(() => {
    server.close();
    withGh.close();
    rmSync(folder, { recursive: true });
  });

  const variables = { GH_TOKEN: "dummy", GH_NO_UPDATE_NOTIFIER: "1", GH_TELEMETRY: "0", DO_NOT_TRACK: "1" };
  const onlyAsks = ({ method, url, body }) =>
    method === "GET" || (url === "/graphql" && !/\bmutation\b/.test(JSON.parse(body).query));
  async function run(command) {
    requests.length = 0;
    const { changed } = await withGh.run(command, { variables });
    expect(requests).not.toEqual([]);
    // Some subcommands cache what the server supports.
    const beyondCache = changed.filter((path) => !/^home\/\.cache(?:$|\/gh\b)/.test(path));
    return { changed: beyondCache, onlyAsks: requests.every(onlyAsks) };
  }

  test.for(commandsIn("let-through-gh.txt"))("passes and only asks: %s", async (command, { skip }) => {
    expect(isHeld(command)).toBe(false);
    skip(!isInstalled("gh"), "gh is not installed");
    expect(await run(command)).toEqual({ changed: [], onlyAsks: true });
  });

  test.skipIf(!isInstalled("gh"))("a field makes the request a change", async () => {
    expect((await run("gh api repos/o/r/issues -f title=x")).onlyAsks).toBe(false);
  });
});
