import { HISTORY } from "../loss/list-work.ts";
import { within } from "../shell/pattern.ts";

/** One reason to ask the person about a call. */
export interface Finding {
  readonly code:
    | "loses_work"
    | "unknown_target"
    | "cannot_look"
    | "rule"
    | "rule_broken"
    | "rule_unclear"
    | "rule_no_judge"
    | "rule_unread"
    | "rule_outage"
    | "rules_file"
    | "bad_rules";
  /** False only for an outage that the fallback lets pass. */
  readonly holds: boolean;
  readonly files?: number;
  /** For the person and the agent. It names files and rules, so it never goes into a receipt. */
  readonly text: string;
}

const FILES_SHOWN = 10;

/** A file's or a rule's name must not be able to redraw the dialog. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cf}\p{Co}\p{Zl}\p{Zp}]/gu, "?").slice(0, 300);

export const finding = (code: Finding["code"], text: string): Finding => ({ code, holds: true, text });

export const shownPath = (path: string, project: string): string =>
  printable(
    (within(project, path) || path).replace(
      new RegExp(`${HISTORY.slice(1)}$`),
      ".git (the repository's history)",
    ),
  );

export function filesFinding(
  code: Finding["code"],
  heading: string,
  paths: readonly string[],
  project: string,
): Finding {
  const rows = paths.slice(0, FILES_SHOWN).map((path) => `  ${shownPath(path, project)}`);
  if (paths.length > FILES_SHOWN) rows.push(`  and ${paths.length - FILES_SHOWN} more`);
  return { ...finding(code, [heading, ...rows].join("\n")), files: paths.length };
}
