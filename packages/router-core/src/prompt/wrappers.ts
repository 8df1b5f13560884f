// What a host wraps around a person's message, or puts in its place.
import type { Wrappers } from "../hosts/host-profile.ts";
import { KNOWN_WRAPPERS } from "../hosts/known-wrappers.ts";

interface WrapperPatterns {
  /** A wrapper's opening tag, or any closing tag. The groups are the one's name, the other's, and the attributes. */
  readonly tag: RegExp;
  readonly pasteName: RegExp;
  readonly commandTag: RegExp;
  readonly commandName: RegExp;
  readonly machineOpening: RegExp;
  readonly requestHeading: RegExp;
}

const NONE: Wrappers = {};
const compiled = new WeakMap<Wrappers, WrapperPatterns>();

function compile(own: Wrappers): WrapperPatterns {
  const all = [...new Set([...KNOWN_WRAPPERS, own])];
  const any = (kind: keyof Wrappers): string => all.flatMap((wrappers) => wrappers?.[kind] ?? []).join("|");
  return {
    tag: new RegExp(`<(?:(${any("pasted")}|${any("injected")})|/([\\w-]{1,60}))(\\s[^<>]{0,1000})?>`, "g"),
    pasteName: new RegExp(`^(?:${any("pasted")})$`),
    commandTag: new RegExp(`^<(?:${any("commands")})>`),
    commandName: new RegExp(`^(?:${any("commandNames")})$`),
    machineOpening: new RegExp(`^(?:${any("openings")})`),
    requestHeading: new RegExp(`^(?:${any("requestHeadings")})`, "gm"),
  };
}

/** The known hosts' wrappers and a host's own, compiled once for each host. */
export function wrapperPatterns(own: Wrappers = NONE): WrapperPatterns {
  const patterns = compiled.get(own) ?? compile(own);
  compiled.set(own, patterns);
  return patterns;
}

/** Stands on a line of its own where a marked paste was. */
export const PASTE_MARK = "\uFFFC";

/** A message without its host's wrappers. */
interface Unwrapped {
  readonly text: string;
  /** What the host marked as pasted. */
  readonly pastes: string;
  /** How many characters a tool injected. */
  readonly injected: number;
}

interface Block {
  readonly isPaste: boolean;
  readonly start: number;
  readonly end: number;
}

interface Tag extends Block {
  readonly isClosing: boolean;
  /** What an opening tag shares with its closing tag: the name, and for a paste the id. */
  readonly key: string;
}

function tagsIn(text: string, { tag, pasteName }: WrapperPatterns): Tag[] {
  const tags: Tag[] = [];
  const opened = new Set<string>();
  for (let match = tag.exec(text); match; match = tag.exec(text)) {
    const isClosing = match[1] === undefined;
    const name = match[1] ?? match[2] ?? "";
    const isPaste = pasteName.test(name);
    if (!isClosing) opened.add(name);
    // Pasted markup has thousands of closing tags that end no wrapper.
    if (!isPaste && !opened.has(name)) continue;
    const id = isPaste ? (/\bid=["']?([\w-]*)/.exec(match[3] ?? "")?.[1] ?? "") : "";
    tags.push({ isClosing, isPaste, key: `${name} ${id}`, start: match.index, end: tag.lastIndex });
  }
  return tags;
}

/** A tag within a sentence is only mentioned; one that opens the message or has a line to itself was cut off. */
const opensBlock = (text: string, { start, end }: Tag): boolean =>
  start === 0 ? text[end] !== " " : text[start - 1] === "\n" && /[\r\n]/.test(text[end] ?? "");

/** The wrapped text can hold any tag, a forged closing one included, so every doubt makes a block longer. */
function findBlocks(text: string, tags: readonly Tag[]): Block[] {
  const lastClosing = new Map(tags.filter((tag) => tag.isClosing).map((tag) => [tag.key, tag.end]));
  const lastOpening = new Map<string, number>();
  const blocks: Block[] = [];
  let open: Tag | undefined;
  for (const tag of tags) {
    const { isClosing, isPaste, key, start, end } = tag;
    const position = blocks.at(-1)?.end ?? 0;
    if (start < position || (open && (!isClosing || key !== open.key))) continue;
    const closing = lastClosing.get(key) ?? 0;
    if (isClosing) {
      // A closing tag too many shows that the block before it had not ended.
      const from = lastOpening.get(key) ?? (isPaste ? position : undefined);
      if (from === undefined) continue;
      let first = from;
      while ((blocks.at(-1)?.end ?? 0) > first) first = Math.min(first, blocks.pop()?.start ?? first);
      blocks.push({ isPaste, start: first, end });
      open = undefined;
    } else if (isPaste) {
      blocks.push({ isPaste, start, end: closing > end ? closing : text.length });
    } else if (closing > end) {
      open = tag;
      lastOpening.set(key, start);
    } else if (opensBlock(text, tag)) {
      blocks.push({ isPaste, start, end: text.length });
    }
  }
  return blocks;
}

/** An editor lists its context under headings of its own, and the last of them announces the person's words. */
function afterEditorContext(text: string, requestHeading: RegExp): string {
  const heading = text.startsWith("#") ? [...text.matchAll(requestHeading)].at(-1) : undefined;
  return heading ? text.slice(heading.index + heading[0].length).trim() : text;
}

/** Drops what tools injected, and lifts out what the host marked as pasted. */
export function unwrap(whole: string, patterns: WrapperPatterns): Unwrapped {
  const blocks = whole.includes("<") ? findBlocks(whole, tagsIn(whole, patterns)) : [];
  const pastes: string[] = [];
  let kept = "";
  let position = 0;
  let injected = 0;
  for (const { isPaste, start, end } of blocks) {
    kept += whole.slice(position, start) + (isPaste ? `\n${PASTE_MARK}\n` : "");
    position = end;
    if (isPaste)
      pastes.push(
        whole
          .slice(start, end)
          .replace(/^<[^<>]*>|<\/[^<>]*>$/g, "")
          .trim(),
      );
    else injected += end - start;
  }
  const rest = (kept + whole.slice(position)).trim();
  const text = afterEditorContext(rest, patterns.requestHeading);
  return { text, pastes: pastes.join("\n"), injected: injected + rest.length - text.length };
}
