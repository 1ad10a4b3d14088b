import { unpack } from "./unpack.ts";

/** Settles once this page has all its parts. */
export const wholePage: Promise<void> = unpack(document).then((hasGrown) => {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  // What the address points at has moved down. On a return, the browser restores the reader's own place.
  if (hasGrown && arrival?.type === "navigate") document.querySelector(":target")?.scrollIntoView();
});
