import type { Loss } from "../loss/find-loss.ts";
import { HISTORY } from "../loss/list-work.ts";
import { isWithin, namesBelow } from "../shell/pattern.ts";

/** One reason to ask the person about a call. */
export interface Finding {
  readonly code:
    | ("loses_work" | "unknown_target" | "cannot_look" | "rules_file" | "bad_rules")
    | ("rule" | "rule_broken" | "rule_unclear" | "rule_no_judge" | "rule_unread" | "rule_outage");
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
    ((isWithin(project, path) && namesBelow(project, path).join("/")) || path).replace(
      HISTORY,
      ".git (the repository's history)",
    ),
  );

const OPENINGS = {
  certain: "This would destroy",
  possible: "What this would destroy cannot be worked out. Within its reach is",
};

export const lossFindings = (loss: Loss, project: string): Finding[] =>
  (["certain", "possible"] as const).flatMap((kind) => {
    const files = [...new Set(loss[kind])].sort();
    const rows = files.slice(0, FILES_SHOWN).map((path) => shownPath(path, project));
    if (files.length > FILES_SHOWN) rows.push(`and ${files.length - FILES_SHOWN} more`);
    const text = [`${OPENINGS[kind]} uncommitted work that the agent did not make:`, ...rows].join("\n  ");
    const code = kind === "certain" ? "loses_work" : "unknown_target";
    return files.length > 0 ? { ...finding(code, text), files: files.length } : [];
  });
