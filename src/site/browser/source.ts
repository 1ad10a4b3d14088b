import { groupBy } from "../../model/collections.ts";
import { colourSource } from "../colour/paint.ts";
import { wholePage } from "../lean/whole-page.ts";
import { pageHref } from "../routes.ts";
import { lineHtml, type NameLink } from "../text/source-html.ts";

const listing = document.querySelector<HTMLElement>(".source > pre");
const grammar = listing?.dataset.grammar;

/** A very large atlas ships them apart from the text. */
function addNameLinks(): void {
  const json = document.querySelector<HTMLTemplateElement>("template#name-links")?.content.textContent ?? "[]";
  for (const [number, links] of groupBy(JSON.parse(json) as NameLink[], ([line]) => line)) {
    const line = document.getElementById(`L${number}`);
    if (line) line.innerHTML = lineHtml(line.textContent, links);
  }
}

function colourOnceInView(): void {
  if (!listing || !grammar) return;
  const watcher = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    watcher.disconnect();
    colourSource(listing, grammar, pageHref(`grammars/${grammar}.json`));
  });
  watcher.observe(listing.parentElement ?? listing);
}

void wholePage.then(addNameLinks).then(colourOnceInView);

// Line numbers are drawn by the stylesheet, so a click on one lands on the line itself.
listing?.addEventListener("click", ({ target, offsetX }) => {
  if (!(target instanceof HTMLElement) || target.parentElement !== listing || !target.id) return;
  if (offsetX >= Number.parseFloat(getComputedStyle(target, "::before").width)) return;
  const top = scrollY;
  location.replace(`#${target.id}`);
  scrollTo({ top });
});
