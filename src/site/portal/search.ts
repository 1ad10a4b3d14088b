// The search of a system's pages. It is bundled with the command, since the job that makes those pages has no Astro.

import { type Matcher, matcherFor } from "../../model/search/matcher.ts";

const MOST_SHOWN = 30;

interface Searchable {
  name: string;
  kind: string;
  repository: string;
  href: string;
}

type SearchIndex = [repository: string, page: string, rows: [name: string, kind: string, anchor: string][]][];

const box = document.querySelector("search") as HTMLElement;
const input = box.querySelector("input") as HTMLInputElement;
const [status, list] = [box.querySelector("p"), box.querySelector("ul")] as [HTMLElement, HTMLElement];
let loading: Promise<Searchable[]> | undefined;

async function load(): Promise<Searchable[]> {
  const index: SearchIndex = await (await fetch(box.dataset.index ?? "")).json();
  return index.flatMap(([repository, page, rows]) =>
    rows.map(([name, kind, anchor]) => ({ name, kind, repository, href: anchor ? `${page}#${anchor}` : page })),
  );
}

/** A name may be typed after its repository's, or its package's, as a symbol may after its file's. */
function scoreOf(matcher: Matcher, { name, repository }: Searchable): number {
  const lastName = name.split(/[./ ]/).findLast((part) => /^\w/.test(part)) ?? name;
  return Math.max(matcher.label(name)?.score ?? 0, matcher.symbol(lastName, name, repository)?.score ?? 0);
}

function rowOf({ name, kind, repository, href }: Searchable): HTMLElement {
  const make = (tag: string, properties = {}): HTMLElement => Object.assign(document.createElement(tag), properties);
  const row = make("li");
  const note = kind && `${kind} in ${repository}`;
  row.append(make("a", { href, textContent: name }), " ", make("small", { textContent: note }));
  return row;
}

async function search(): Promise<void> {
  loading ??= load();
  const entries = await loading.catch(() => {
    loading = undefined;
  });
  const typed = input.value.trim();
  const matcher = matcherFor(typed);
  const found = ((typed && entries) || [])
    .map((entry) => ({ entry, score: scoreOf(matcher, entry) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || a.entry.name.length - b.entry.name.length);
  list.replaceChildren(...found.slice(0, MOST_SHOWN).map(({ entry }) => rowOf(entry)));
  const count = found.length > MOST_SHOWN ? `The best ${MOST_SHOWN} of ${found.length}.` : `${found.length} found.`;
  const none = "No service or contract has that name. Each atlas has a search of its own code.";
  if (!entries) status.textContent = "The index could not be loaded.";
  else status.textContent = typed && (found.length > 0 ? count : none);
}

input.addEventListener("input", search);
input.addEventListener("keydown", ({ key }) => {
  if (key === "Enter") list.querySelector("a")?.click();
});
addEventListener("keydown", (event) => {
  if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  input.focus();
});
box.hidden = false;

const openFlow = (): void => document.querySelector(":target .follow")?.setAttribute("open", "");
addEventListener("hashchange", openFlow);
addEventListener("load", openFlow);
