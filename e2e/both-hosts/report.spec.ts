import { expect, onTestFinished, test } from "vitest";
import { runToEnd } from "../support/processes.ts";
import { reportIn, STUCK_TASK } from "../support/report.ts";
import { HOSTS } from "./hosts.ts";

const COMPLAINT = "That didn't work, it is still broken and I get the same error";
const HARD_BUG = "There is a race condition in the job queue, find the root cause";

async function open(name) {
  const host = await HOSTS[name]();
  onTestFinished(() => host.close());
  return host;
}

test.each(Object.keys(HOSTS))(
  "report finds the rework in what %s wrote, and its command resumes it",
  async (name) => {
    const host = await open(name);
    await host.say(STUCK_TASK, [host.write("heading.ts")]);
    await host.say(COMPLAINT, [host.write("first-try.ts")]);
    await host.router("builtin");
    await host.say("go ahead", [host.write("more.ts")]);
    await host.say(COMPLAINT, [host.write("second-try.ts")], [host.bash("node --test")]);
    await host.say(COMPLAINT);
    await host.startAfresh();
    await host.say("Write a changelog entry");

    const { rework } = await reportIn(host);
    expect(rework).toMatchObject({
      turns: 4,
      complaints: 3,
      checked: { turns: 1, complaints: 1 },
      withLine: { turns: 1, complaints: 1 },
      withoutLine: { turns: 1, complaints: 0 },
      byProject: [{ name: host.project }],
      runs: [{ complaints: 2, prompt: COMPLAINT }, { complaints: 1 }],
    });
    await runToEnd(host, ["sh", "-c", `cd / && ${rework.runs[0].resume} -p "Where were we?"`]);
    expect(JSON.stringify(host.requests().at(-1).messages)).toMatch(/second-try\.ts.*Where were we/);
  },
);

test.each(Object.keys(HOSTS))(
  "an offer of effort that a standing choice took in %s is listed",
  async (name) => {
    const host = await open(name);
    await host.router("builtin");
    await host.router("auto");
    await host.say(HARD_BUG);
    expect(host.requests().map(host.effortOf)).toEqual(["high"]);
    await host.startAfresh();
    expect((await reportIn(host)).said).toMatchObject([{ topic: "effort", prompt: HARD_BUG }]);
  },
);
