import { colourSource } from "../colour/paint.ts";
import { pageHref } from "../routes.ts";

const listing = document.querySelector<HTMLElement>(".source > pre");
const grammar = listing?.dataset.grammar;

if (listing && grammar) {
  const watcher = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    watcher.disconnect();
    colourSource(listing, grammar, pageHref(`grammars/${grammar}.json`));
  });
  watcher.observe(listing.parentElement ?? listing);
}

// Line numbers are drawn by the stylesheet, so a click on one lands on the line itself.
listing?.addEventListener("click", ({ target, offsetX }) => {
  if (!(target instanceof HTMLElement) || target.parentElement !== listing || !target.id) return;
  if (offsetX >= Number.parseFloat(getComputedStyle(target, "::before").width)) return;
  const top = scrollY;
  location.replace(`#${target.id}`);
  scrollTo({ top });
});
