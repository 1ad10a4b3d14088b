import { baseNameOf, foldersAbove } from "../../model/paths.ts";
import { common } from "../browser/common.ts";
import { element } from "../browser/element.ts";
import { setUpFilter } from "../browser/filter.ts";
import { showChosenHome } from "../browser/home.ts";
import { addNameLinks, retarget, setUpListing, splitLines } from "../browser/source.ts";
import { setUpWording, WORDING_SWITCH } from "../browser/wording.ts";
import { colourOnceInView } from "../colour/paint.ts";
import { setUpChecks } from "../learn/checks.ts";
import { markExplored } from "../learn/progress.ts";
import { folderHref, galaxyHref } from "../routes.ts";
import { DETAILS_FILE, type Details } from "./format.ts";
import { impactHtml, neighboursHtml } from "./lists-html.ts";
import { holdPlace } from "./place.ts";
import { downloadDetails } from "./unpack.ts";

const all = (selector: string): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(selector)];

/** With more, the contents leave members out. */
const MOST_SYMBOLS_IN_CONTENTS = 60;

/** The page comes with a breadcrumb for its own folder alone. */
function completeCrumbs(path: string): void {
  const outer = foldersAbove(path).slice(1).reverse();
  const links = outer.map((folder) => element("a", { href: folderHref(folder) }, baseNameOf(folder) || "Files"));
  document.querySelector(".crumbs > :last-child")?.before(...links);
}

/** A member that stands under its owner's heading comes without the owner's name. */
function nameOwners(sections: HTMLElement[]): void {
  let owner: HTMLElement | undefined;
  for (const section of sections) {
    const title = section.firstElementChild;
    if (title?.matches("h3")) owner = section;
    else if (owner && section.id.startsWith(`${owner.id}.`) && !title?.firstElementChild)
      title?.prepend(element("i", {}, `${owner.firstElementChild?.textContent}.`));
  }
}

function listHeadings(): void {
  const links = all("main h2[id]:not(#importers)").map(({ id, firstChild }) =>
    element("a", { href: `#${id}` }, firstChild?.textContent?.trim() ?? ""),
  );
  document.querySelector(".contents")?.append(element("p", {}, "On this page"), ...links);
}

/** The page leaves these links out, since each would repeat its symbol's name twice. */
function linkSymbols(sections: HTMLElement[]): void {
  const symbols = sections.filter(({ id }) => id.startsWith("s-"));
  const listed = symbols.filter((each) => symbols.length <= MOST_SYMBOLS_IN_CONTENTS || each.querySelector("h3"));
  const links = listed.map(({ id, firstElementChild: title }) => {
    const label = (title?.matches("h4") ? "." : "") + title?.lastChild?.textContent;
    return element("a", { href: `#${id}`, className: "in" }, label);
  });
  const heading = document.querySelector('.contents [href="#symbols"]');
  for (const link of links.reverse()) heading?.after(link);
  for (const { id, firstElementChild: title } of sections)
    title?.append(element("a", { href: `#${id}` }, ...title.childNodes));
}

async function download(hash: string | undefined): Promise<Details> {
  const details = await downloadDetails(`${DETAILS_FILE}?${hash}`);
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
  const parts: Details["parts"] = { ...details.parts, impact: impactHtml(details).markup };
  for (const place of all("[data-later]")) place.outerHTML = parts[place.dataset.later ?? ""] ?? "";
  document.querySelector("[data-worded]")?.insertAdjacentHTML("beforeend", WORDING_SWITCH.markup);
  setUpWording();
  showChosenHome();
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
  for (const place of all("[data-later]")) place.replaceWith(notice("This part"));
  document.querySelector(".source")?.before(notice("The links in the source"));
}

/** Completes a module's page. */
export async function showDetails(symbols: HTMLElement): Promise<void> {
  const keepingPlace = holdPlace();
  const sections = all(".symbols > section");
  // A visit counts at once, though the quiz comes with the details.
  const { module: path = "" } = document.querySelector<HTMLElement>(".checks")?.dataset ?? {};
  markExplored(path);
  document
    .querySelector(".meta")
    ?.append(element("li", {}, element("a", { href: galaxyHref("focus", path) }, "in the galaxy")));
  splitLines();
  completeCrumbs(path);
  listHeadings();
  nameOwners(sections);
  linkSymbols(sections);
  setUpListing();
  colourOnceInView(all(".symbols > section > pre"));

  symbols.ariaBusy = "true";
  const [details, shared] = await Promise.all([download(symbols.dataset.hash).catch(console.warn), common()]);
  keepingPlace(() => {
    if (details) show(details, all(".symbols > section, .fields > div"));
    else admitFailure(sections);
    if (shared) addFilter(symbols, shared.filter);
    for (const quiz of all(".checks")) setUpChecks(quiz);
    retarget();
  });
  symbols.ariaBusy = "false";
  colourOnceInView(all(".source, pre[data-grammar]"));
}
