import type { Dialogs } from "@evenhand/gate-policy";
import type { Host } from "../host/host.ts";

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

export function dialogsOf(host: () => Host): Dialogs {
  return {
    async select(title, options, initialIndex) {
      const rows = options.map(({ label, description }) => `${label}: ${description}`);
      // The host can neither preselect a row nor show one alone.
      const { label: current = "" } = (initialIndex > 0 && options[initialIndex]) || {};
      const now = /^\w+$/.test(current) ? ` (now ${current})` : "";
      const answer = await ask(host(), `${title}${now}`, rows.length > 1 ? rows : [...rows, CANCEL]);
      return options.find(({ label }, index) => [rows[index], label].includes(answer?.trim()))?.label;
    },
    async input(title, placeholder) {
      // The host's dialog always has a row to type in.
      const usual = placeholder || "Leave it empty";
      const answer = await ask(host(), `${title}: pick one, or type your own`, [usual, CANCEL]);
      return answer === CANCEL ? undefined : answer === usual ? placeholder : answer;
    },
    confirm: async (_title, question) => (await askConsent(host(), question)) === true,
  };
}
