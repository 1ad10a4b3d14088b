import { hash } from "node:crypto";
import { memoize } from "../../model/collections.ts";
import { shorten } from "../wording.ts";
import type { Transition } from "./network.ts";
import type { JourneyStep } from "./schema.ts";

const LONGEST_SNIPPET = 140;
const MOST_SNIPPET_LINES = 5;

export const digest = (parts: string[], length: number): string => hash("sha256", parts.join("\0")).slice(0, length);

/** A line that ends as its arguments begin says little, so they are joined to it, up to a block or a comment. */
function snippetAt(lines: string[], line: number): string {
  const [first = "", ...following] = lines.slice(line - 1, line - 1 + MOST_SNIPPET_LINES).map((each) => each.trim());
  let text = first;
  const isOpen = (): boolean => text.split("(").length > text.split(")").length;
  for (const next of following) {
    if (!isOpen() || !(/[(,]$/.test(text) || next.startsWith(")")) || /^(#|\/[/*])/.test(next)) break;
    text += text.endsWith("(") || next.startsWith(")") ? next : ` ${next}`;
  }
  return shorten(isOpen() ? `${text} …` : text, LONGEST_SNIPPET);
}

/** Gives the transitions as steps, with snippets if there is text to take them from. */
export function stepMaker(textOf?: (path: string) => string | undefined): (transition: Transition) => JourneyStep {
  const linesOf = memoize((path: string) => textOf?.(path)?.split(/\r\n?|\n/) ?? []);
  return memoize(({ edge, ...transition }: Transition): JourneyStep => {
    const { file, line, rule, timing } = edge;
    const id = digest([timing === "type" ? timing : transition.kind, transition.from, transition.to], 12);
    return { id, ...transition, file, line, rule, timing, snippet: snippetAt(linesOf(file), line) || undefined };
  });
}
