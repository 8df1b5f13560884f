import { isSecretValue } from "./names.ts";
import type { Shape } from "./shape.ts";
import { bare, isPlaceholder } from "./values.ts";
import type { Span } from "./views.ts";

const LINE = /.+/g;
const COLUMNS_READ = 64;

/** The cells of a CSV file or a table, judged by the head of their column, however far above that is. */
function* cellsUnderSecretNames(text: string): Generator<Span> {
  let head: { mark: string; names: string[] } | undefined;
  for (const { 0: line, index } of text.matchAll(LINE)) {
    if (!head || !line.includes(head.mark)) {
      // A database's client rules off the head with a line that has no mark.
      if (/^[-+= ]+$/.test(line)) continue;
      const mark = /[|\t]/.exec(line)?.[0] ?? (line.includes(",") ? "," : ";");
      const names = line.split(mark, COLUMNS_READ).map((name) => bare(name.trim()));
      head = names.length > 1 ? { mark, names } : undefined;
      continue;
    }
    let start = index;
    for (const [column, cell] of line.split(head.mark, COLUMNS_READ).entries()) {
      const [name = "", value] = [head.names[column], cell.trim()];
      const from = start + cell.indexOf(value);
      if (/^[\w -]{2,30}$/.test(name) && !value.includes(" ") && isSecretValue(name, value, false))
        yield [from, from + value.length];
      start += cell.length + 1;
    }
  }
}

const IS_SECRET = /\bkind"?: ?["']?Secret\b/;
const DATA = /^( *)"?(?:data|stringData)"?:(?: \{)?\s*$/;
const ENTRY = /^( *)(?:["']?[\w.-]+["']?:(?: +|$))?/;

/** Every value of a Kubernetes Secret, whatever its key is called. */
function* valuesOfSecrets(text: string): Generator<Span> {
  let start = 0;
  for (const document of text.split(/^(?=---)/m)) {
    let depth: number | undefined;
    for (const { 0: line, index } of IS_SECRET.test(document) ? document.matchAll(LINE) : []) {
      const [key = "", indent = ""] = ENTRY.exec(line) ?? [];
      const value = line.slice(key.length).trimEnd();
      const from = start + index + key.length;
      if (depth === undefined || indent.length <= depth) depth = DATA.exec(line)?.[1]?.length;
      else if (value.length > 3 && !value.startsWith("#") && !isPlaceholder(bare(value)))
        yield [from, from + value.length - Number(value.endsWith(","))];
    }
    start += document.length;
  }
}

/** Values whose name stands some lines above them. */
export const BLOCK_SHAPES: readonly Shape[] = [
  {
    kind: "named-value",
    hint: /(?:pass(?:word|wd)?|pwd|secret|token|key)"? {0,40}[,;|\t\r\n]/i,
    scan: cellsUnderSecretNames,
  },
  { kind: "named-value", hint: IS_SECRET, scan: valuesOfSecrets },
];
