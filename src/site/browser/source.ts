import { groupBy } from "../../model/collections.ts";
import { html } from "../text/html.ts";
import { lineHtml, type NameLink } from "../text/source-html.ts";

export function addNameLinks(links: NameLink[]): void {
  for (const [number, onLine] of groupBy(links, ([line]) => line)) {
    const line = document.getElementById(`L${number}`);
    if (line) line.innerHTML = html`${lineHtml(line.textContent, onLine)}`.markup;
  }
}

/** Line numbers are drawn by the stylesheet, so a click on one lands on the line itself. */
export function setUpListing(): void {
  const listing = document.querySelector<HTMLElement>(".source > pre");
  listing?.addEventListener("click", ({ target, offsetX }) => {
    if (!(target instanceof HTMLElement) || target.parentElement !== listing || !target.id) return;
    if (offsetX >= Number.parseFloat(getComputedStyle(target, "::before").width)) return;
    const top = scrollY;
    location.replace(`#${target.id}`);
    scrollTo({ top });
  });
}
