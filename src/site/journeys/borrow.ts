import { colourOnceInView } from "../colour/paint.ts";
import { DETAILS_FILE } from "../details/format.ts";
import { downloadDetails } from "../details/unpack.ts";
import { moduleHref } from "../routes.ts";

/** Takes an element out of markup that was written for another address, and makes its links work from here. */
function adopt(markup: string, address: string, id: string): HTMLElement {
  const element = new DOMParser().parseFromString(markup, "text/html").getElementById(id);
  if (!element) throw new Error(`${address} has no #${id}`);
  for (const link of element.querySelectorAll("a[href]"))
    link.setAttribute("href", new URL(link.getAttribute("href") ?? "", address).href);
  colourOnceInView(document.adoptNode(element).querySelectorAll("pre[data-grammar]"));
  return element;
}

/** An element of another page of the site, which then holds it only once. */
export async function borrow(href: string, id: string): Promise<HTMLElement> {
  const response = await fetch(href);
  if (!response.ok) throw new Error(`${href} answered ${response.status}`);
  return adopt(await response.text(), response.url, id);
}

/** The journey that a module's page shows. */
export async function borrowJourney(path: string): Promise<HTMLElement> {
  const page = new URL(moduleHref(path), location.href).href;
  const { parts } = await downloadDetails(page + DETAILS_FILE);
  return adopt(parts.journey ?? "", page, "journey");
}

/** Runs the latest request's `show` alone, so that a slow answer cannot replace a newer one. */
export function latestOnly(): <T>(answer: Promise<T>, show: (value: T | undefined) => void) => Promise<void> {
  let latest = 0;
  return async (answer, show) => {
    const turn = ++latest;
    const value = await answer.catch(() => undefined);
    if (turn === latest) show(value);
  };
}
