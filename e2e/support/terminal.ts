import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { until } from "./sandbox.ts";

/** Keys that only move the pointer of a list, or change the draft. */
const MOVES = ["Up", "Down", "C-u", "C-c"];

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/**
 * A host on a real terminal, under a tmux server of its own. `draft` captures what its editor holds, and `isResting`
 * tells from a screen that no turn is under way. Every step waits for what it does to show: a busy host reads
 * keys that came together as one paste, and takes a message in the middle of a turn for steering.
 */
export function startTerminal(sandbox, argv, { draft, isResting, columns = 130, rows = 45 }) {
  const options = { env: sandbox.env, cwd: sandbox.project, encoding: "utf8" };
  const tmux = (...args) => execFileSync("tmux", ["-S", join(sandbox.root, "tmux"), ...args], options);
  tmux("new-session", "-d", "-x", String(columns), "-y", String(rows), ...argv);
  const pid = Number(tmux("display-message", "-p", "#{pane_pid}"));
  sandbox.defer(() => process.kill(pid, "SIGKILL") && until(() => !isRunning(pid)));

  const screen = () => tmux("capture-pane", "-p");
  const draftOn = (text) => draft.exec(text)?.[1] ?? "";
  const focusOn = (text) => [draftOn(text), text.match(/❯ .*/g)?.at(-1)].join();
  const waitFor = (isShown, wanted = isShown) =>
    until(
      () => [screen()].find(isShown),
      () => `${wanted}\n${screen()}`,
    );
  const rests = () => waitFor((text) => draft.test(text) && isResting(text));

  /** The effect of a key that is not a move is the caller's to wait for. */
  async function press(...keys) {
    for (const key of keys) {
      const before = focusOn(screen());
      tmux("send-keys", key);
      if (MOVES.includes(key)) await waitFor((text) => focusOn(text) !== before);
    }
  }
  async function type(words, shownAs = words) {
    tmux("send-keys", "-l", words);
    await waitFor((text) => draftOn(text).includes(shownAs));
  }
  /** Sends a message at once, even during a turn. */
  async function interject(words, shownAs = words) {
    await type(words, shownAs);
    await press("Enter");
    await waitFor((text) => !draftOn(text).includes(shownAs));
  }
  return {
    screen,
    rests,
    press,
    type,
    interject,
    enter: (words, shownAs) => rests().then(() => interject(words, shownAs)),
    shows: (pattern) => waitFor((text) => pattern.test(text), pattern),
  };
}
