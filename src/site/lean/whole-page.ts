import { element } from "../browser/element.ts";
import { unpack } from "./unpack.ts";

/** A packed page leaves these out, since each would repeat its symbol's name. */
function linkTitlesToThemselves(): void {
  for (const title of document.querySelectorAll('.sym[id^="s-"] > header > :is(h3, h4)')) {
    title.append(element("a", { href: `#${title.closest(".sym")?.id}` }, ...title.childNodes));
  }
}

/** Settles once this page has all its parts. */
export const wholePage: Promise<void> = unpack(document).then((wasPacked) => {
  if (!wasPacked) return;
  linkTitlesToThemselves();
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  // What the address points at has moved down. On a return, the browser restores the reader's own place.
  if (arrival?.type === "navigate") document.querySelector(":target")?.scrollIntoView();
});
