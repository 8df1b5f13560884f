// A tool's result on its way to the router, and the router's lines on their way to the agent.
import type { Router } from "@evenhand/router-core";
import type { Content, Events, Omp } from "../host/omp.ts";

const NUMBERED = /^([ +-]) *(\d+)\|(.*)$/s;

/** OMP numbers each line of a diff, as in `+12|text`, and heads its hunks only in some modes of editing. */
function unnumbered(diff: string): string[] {
  let isHeaded = false;
  return diff.split("\n").flatMap((line) => {
    const [, sign, number, text] = NUMBERED.exec(line) ?? [];
    const heading = isHeaded ? [] : [`@@ -${number} +${number} @@`];
    isHeaded = sign !== undefined || line.startsWith("@@");
    return sign === undefined ? (isHeaded ? [line] : []) : [...heading, sign + text];
  });
}

export function unifiedDiff(files: readonly { path?: string; diff?: string }[]): string | undefined {
  const lines = files.flatMap(({ path, diff = "" }) => [
    ...(files.length > 1 ? [`--- ${path}`, `+++ ${path}`] : []),
    ...unnumbered(diff),
  ]);
  return lines.join("\n") || undefined;
}

export const textOf = (content: Content = []): string =>
  typeof content === "string" ? content : content.flatMap(({ text }) => text ?? []).join("\n");

export const noteOf = (lines: readonly string[]): object => ({
  customType: "cockpit-router-line",
  content: lines.join("\n"),
  display: false,
});

/** Reaches the agent with its next request, and does not show. */
export const tellAside = (omp: Omp, lines: readonly string[]): void =>
  omp.sendMessage(noteOf(lines), { deliverAs: "aside" });

/** Whether the router had anything to say. */
export async function passResult(
  omp: Omp,
  router: Router,
  result: Events["tool_result"],
  agent?: string,
): Promise<boolean> {
  const { toolName: tool, content, details, isError } = result;
  const files = tool === "edit" ? (details?.perFileResults ?? [details ?? {}]) : [];
  // An edit in the form of a patch names its files only in the result.
  const path = files.flatMap((file) => file.path ?? []);
  const input = path.length > 0 ? { ...result.input, path } : result.input;
  const lines = await router.onToolResult({
    tool,
    input,
    output: textOf(content),
    isError,
    agent,
    diff: unifiedDiff(files),
  });
  if (lines.length > 0) tellAside(omp, lines);
  return lines.length > 0;
}
