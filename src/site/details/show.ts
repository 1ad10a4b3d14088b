import { common } from "../browser/common.ts";
import { downloadJsonAt } from "../browser/download.ts";
import { element } from "../browser/element.ts";
import { setUpFilter } from "../browser/filter.ts";
import { addNameLinks, setUpListing } from "../browser/source.ts";
import { colourOnceInView } from "../colour/paint.ts";
import { DETAILS_FILE, type Details } from "./format.ts";
import { hopHtml, neighboursHtml } from "./lists-html.ts";
import { holdPlace } from "./place.ts";

const all = (selector: string): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(selector)];

/** With more, the contents leave members out. */
const MOST_SYMBOLS_IN_CONTENTS = 60;

/** The page leaves these links out, since each would repeat its symbol's name twice. */
function linkSymbols(sections: HTMLElement[]): void {
  const symbols = sections.filter(({ id }) => id.startsWith("s-"));
  const listed = symbols.filter((each) => symbols.length <= MOST_SYMBOLS_IN_CONTENTS || each.querySelector("h3"));
  const contents = document.querySelector(".contents");
  for (const { id, firstElementChild: title } of listed) {
    const label = (title?.matches("h4") ? "." : "") + title?.lastChild?.textContent;
    contents?.append(element("a", { href: `#${id}`, className: "in" }, label));
  }
  for (const { id, firstElementChild: title } of sections)
    title?.append(element("a", { href: `#${id}` }, ...title.childNodes));
}

async function download(hash: string | undefined): Promise<Details> {
  const details = await downloadJsonAt<Details>(`${DETAILS_FILE}?${hash}`);
  if (details.hash !== hash) throw new Error("the atlas has been rebuilt since this page was loaded");
  return details;
}

function show(details: Details, sections: HTMLElement[]): void {
  for (const [at, section] of sections.entries()) {
    const rows = details.neighbours[at];
    if (!rows?.length) continue;
    const list = section.querySelector(":scope > .near") ?? element("dl", { className: "near" });
    if (!list.isConnected) section.insertBefore(list, section.querySelector(".prototypes, .fields"));
    list.insertAdjacentHTML("beforeend", neighboursHtml(rows, details).markup);
  }
  for (const [at, place] of all(".hop > [data-later]").entries()) {
    const hop = details.hops[at];
    if (hop) place.outerHTML = hopHtml(hop, details.path).markup;
  }
  for (const place of all("[data-later]")) place.outerHTML = details.parts[place.dataset.later ?? ""] ?? "";
  addNameLinks(details.nameLinks);
}

function addFilter(symbols: HTMLElement, markup: string): void {
  symbols.insertAdjacentHTML("beforebegin", markup);
  setUpFilter(symbols.previousElementSibling as HTMLFormElement);
}

/** Wherever something is missing, so that no symbol looks as if nothing called it. */
function admitFailure(sections: HTMLElement[]): void {
  const notice = (what: string): HTMLElement =>
    element(
      "p",
      { className: "unloaded" },
      `${what} could not be loaded. `,
      element("button", { type: "button", onclick: () => location.reload() }, "Try again"),
    );
  for (const section of sections) section.append(notice("Its callers and calls"));
  for (const place of all("[data-later]")) place.replaceWith(notice("This list"));
  document.querySelector(".source")?.before(notice("The links in the source"));
}

/** Not every browser opens a fold for a link into it. */
function unfoldTarget(): void {
  const target = document.querySelector(".fields > :target");
  const fold = target?.closest("details");
  if (!fold || fold.open) return;
  fold.open = true;
  target?.scrollIntoView();
}

/** Completes a module's page. */
export async function showDetails(symbols: HTMLElement): Promise<void> {
  const keepingPlace = holdPlace();
  const sections = all(".symbols > section");
  linkSymbols(sections);
  unfoldTarget();
  addEventListener("hashchange", unfoldTarget);
  setUpListing();
  colourOnceInView(all(".symbols > section > pre"));

  symbols.ariaBusy = "true";
  const [details, shared] = await Promise.all([download(symbols.dataset.hash).catch(console.warn), common()]);
  keepingPlace(() => {
    if (details) show(details, all(".symbols > section, .fields > div"));
    else admitFailure(sections);
    if (shared) addFilter(symbols, shared.filter);
  });
  symbols.ariaBusy = "false";
  colourOnceInView(all(".source"));
}
