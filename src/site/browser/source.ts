import { groupBy } from "../../model/collections.ts";
import { html } from "../text/html.ts";
import { lineHtml, type NameLink } from "../text/source-html.ts";

/** Gives each line of a module's source an element and an anchor. The page came with one for each run of lines. */
export function splitLines(): void {
  const listing = document.querySelector(".source > .runs");
  for (const run of [...(listing?.children ?? [])]) {
    const text = listing?.matches(".spaces") ? run.textContent.replaceAll("\t", "    ") : run.textContent;
    const [first = "", ...rest] = text.split(/(?<=\n)/);
    const start = Number(run.id.slice(1));
    run.textContent = first;
    run.insertAdjacentHTML(
      "afterend",
      html`${rest.map((line, at) => html`<b id=L${start + at + 1}>${line}</b>`)}`.markup,
    );
  }
  listing?.classList.remove("runs");
}

/** A browser that looked for the address's line before `splitLines` made it is sent there again. */
export function retarget(): void {
  if (!document.querySelector(":target") && document.getElementById(location.hash.slice(1)))
    location.replace(location.hash);
}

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
