// The index holds no text. A result's line is read from its module's page, which the reader is about to open anyway.
import { moduleHref } from "../routes.ts";
import type { ModuleRow } from "./format.ts";
import { cached } from "./load.ts";
import type { PagePassage, PassageMatch } from "./passages.ts";
import type { SearchHit } from "./query.ts";

/** Bounds what one page of results downloads. */
export const LINES_PER_PAGE = 3000;
const MODULES_PER_READ = 4;

export const readPassages = cached(async (path): Promise<PagePassage[]> => {
  const response = await fetch(moduleHref(path));
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const spaced = (text: string): string => text.replace(/\s+/g, " ").trim();
  const lines = page.querySelector(".source > pre")?.textContent.split("\n");
  return (
    lines?.map((line, at) => ({ anchor: `L${at + 1}`, text: spaced(line) })) ??
    Array.from(page.querySelectorAll("main .doc"), (doc) => ({
      anchor: doc.closest("[id]")?.id ?? "",
      text: spaced(doc.textContent),
    }))
  );
});

export const linesOf = (modules: ModuleRow[]): number => modules.reduce((sum, [, , lines]) => sum + lines, 0);

/** Cuts a list into groups that are small enough to be downloaded at once. */
export function* inReads<Item>(items: Item[], moduleOf: (item: Item) => ModuleRow): Generator<Item[]> {
  let group: Item[] = [];
  for (const item of items) {
    const isFull = group.length === MODULES_PER_READ || linesOf([...group, item].map(moduleOf)) > LINES_PER_PAGE / 2;
    if (isFull && group.length > 0) {
      yield group;
      group = [];
    }
    group.push(item);
  }
  if (group.length > 0) yield group;
}

export function passageHit(path: string, { anchor, excerpt }: PassageMatch): SearchHit {
  const line = /^L(\d+)$/.exec(anchor)?.[1];
  const href = `${moduleHref(path)}#${anchor}`;
  return { href, title: line ? `${path}:${line}` : path, kind: line ? "line" : "doc comment", detail: "", excerpt };
}
