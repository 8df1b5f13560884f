// The gate's ports, in the host's terms. Each reads `place.host` when it is called, since every hook renews it.
import type { Dialogs, GatePorts } from "@evenhand/gate-policy";
import { JevError, type JevErrorCode } from "@evenhand/jev-client";
import { createDigestKey, isDigestKey } from "@evenhand/ledger";
import type { Host } from "../host/host.ts";
import type { Place } from "../host/place.ts";
import { askSmallModel, transportOf, whyRequestsAreUnsafe } from "../host/ways-out.ts";

const CANCEL = "Cancel";

/** Undefined on Esc. Words typed in place of a pick come back as they are. */
const ask = (host: Host, question: string, options: readonly string[]): Promise<string | undefined> =>
  host.ask(question, { header: "Jev Gate", options }).catch(() => undefined);

/** "No" comes first, so that a stray Enter loses nothing. Esc is a no. Any other rejection means that nobody can be asked. */
export const askConsent = (host: Host, question: string): Promise<boolean | undefined> =>
  host.ask(question, { header: "Jev Gate", options: ["No", "Yes"] }).then(
    (answer) => /^y(?:es)?$/i.test(answer.trim()),
    (error) => (/doesn't want to proceed/.test(String(error)) ? false : undefined),
  );

export function dialogsOf(place: Place): Dialogs {
  return {
    async select(title, options, initialIndex) {
      const rows = options.map(({ label, description }) => `${label}: ${description}`);
      // The host can neither preselect a row nor show one alone.
      const { label: current = "" } = (initialIndex > 0 && options[initialIndex]) || {};
      const now = /^\w+$/.test(current) ? ` (now ${current})` : "";
      const answer = await ask(place.host, `${title}${now}`, rows.length > 1 ? rows : [...rows, CANCEL]);
      return options.find(({ label }, index) => [rows[index], label].includes(answer?.trim()))?.label;
    },
    async input(title, placeholder) {
      // The host's dialog always has a row to type in.
      const usual = placeholder || "Leave it empty";
      const answer = await ask(place.host, `${title}: pick one, or type your own`, [usual, CANCEL]);
      return answer === CANCEL ? undefined : answer === usual ? placeholder : answer;
    },
    confirm: async (_title, question) => (await askConsent(place.host, question)) === true,
  };
}

export const hostPortsOf = (place: Place): Partial<GatePorts> => ({
  async transport(request) {
    const code = await whyRequestsAreUnsafe(place.host);
    if (code) throw new JevError(code as JevErrorCode, "Nothing was sent.", { blame: "setup" });
    return transportOf(() => place.host)(request);
  },
  complete: (request) => askSmallModel(place.host, request),
  workspace: {
    folders: async () => ({
      project: await place.host.projectRoot(),
      home: await place.host.home(),
      temp: await place.host.temp(),
    }),
    cwd: () => place.host.cwd(),
    run: (argv, options) => place.host.run(argv, options),
    stat: (path) => place.host.stat(path),
    list: (path) => place.host.list(path),
    read: (path) => place.host.read(path),
  },
});

/**
 * The host's store has no write-if-absent, so two first starts can each write a key. The store always wins: it is read
 * back after a write and again at each prompt, which brings every process to the same key.
 */
export async function readDigestKey(host: Host, known: string | undefined): Promise<string | undefined> {
  let stored = await host.recall("digestKey");
  if (!isDigestKey(stored)) {
    await host.remember("digestKey", known ?? createDigestKey());
    stored = await host.recall("digestKey");
  }
  return isDigestKey(stored) ? stored : known;
}
