import {
  createSession,
  labelOf,
  type Mode,
  type Profile,
  profileOfModel,
  type RouterSession,
  type SessionEffect,
  type SessionEvent,
  type Speech,
} from "@evenhand/router-core";
import type { Host } from "./host.ts";
import type { Options } from "./options.ts";
import { openReader } from "./readers.ts";

/**
 * All that Cockpit keeps, in memory. The host's own state is a snapshot for each event, so it would hide a switch that
 * happens during a reading.
 */
export interface Cockpit {
  readonly options: Options;
  readonly session: RouterSession;
  readonly disclosures: Map<Mode, string>;
  /** The id of each running architect's consultation, by agent id. */
  readonly architects: Map<string, string>;
  host: Host;
  isInteractive: boolean;
  isEffortHigh: boolean;
  hasOpenTodos: boolean;
  /** Shown until the person's next prompt. */
  notice: Speech | undefined;
  status: string | undefined;
}

export function createCockpit(host: Host, options: Options): Cockpit {
  const cockpit: Cockpit = {
    options,
    host,
    disclosures: new Map(),
    architects: new Map(),
    isInteractive: false,
    isEffortHigh: false,
    hasOpenTodos: false,
    notice: undefined,
    status: undefined,
    session: createSession({
      async readerFor(mode) {
        const { reader, disclosure } = await openReader(cockpit.host, mode, options);
        cockpit.disclosures.set(mode, disclosure);
        return reader;
      },
    }),
  };
  return cockpit;
}

export async function profileOf({ options, host }: Cockpit): Promise<Profile> {
  return options.profile ?? profileOfModel(await host.model());
}

export function showStatus(cockpit: Cockpit): void {
  const { mode, link, owed } = cockpit.session.state;
  const { notice, host } = cockpit;
  const parts = [
    labelOf(mode, link),
    owed.length > 0 && "review owed",
    notice && `suggested: ${notice.suggestion}`,
  ];
  const status = mode === "off" ? undefined : parts.filter(Boolean).join(" · ");
  if (status !== cockpit.status) host.status(status);
  cockpit.status = status;
}

/** Shows the notices among the effects, and returns the lines that are meant for the agent. */
export function carryOut(cockpit: Cockpit, effects: readonly SessionEffect[]): string[] {
  const speeches = effects.flatMap((effect) => (effect.type === "say" ? [effect.speech] : []));
  for (const notice of speeches.filter(({ effect }) => effect === "notice")) {
    cockpit.notice = notice;
    cockpit.host.log(notice.text);
  }
  showStatus(cockpit);
  return speeches.filter(({ effect }) => effect === "advice").map(({ text }) => text);
}

export function report(cockpit: Cockpit, event: SessionEvent): readonly SessionEffect[] {
  const effects = cockpit.session.dispatch(event);
  carryOut(cockpit, effects);
  return effects;
}

/** The person chose the start mode in their own settings. Nothing waits for its probe. */
export function begin(cockpit: Cockpit): void {
  cockpit.session.select(cockpit.options.startMode, { isByPerson: true }).then(() => showStatus(cockpit));
}

export function end(cockpit: Cockpit): void {
  Object.assign(cockpit, { notice: undefined, hasOpenTodos: false });
  cockpit.architects.clear();
  report(cockpit, { type: "reset" });
}
