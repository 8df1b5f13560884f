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
