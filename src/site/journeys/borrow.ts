import { colourOnceInView } from "../colour/paint.ts";

/** An element of another page of the site, with its links made to work from here. The site then holds it only once. */
export async function borrow(href: string, id: string): Promise<HTMLElement> {
  const response = await fetch(href);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const element = response.ok && page.getElementById(id);
  if (!element) throw new Error(`${href} has no #${id}`);
  for (const link of element.querySelectorAll("a[href]"))
    link.setAttribute("href", new URL(link.getAttribute("href") ?? "", response.url).href);
  colourOnceInView(document.adoptNode(element).querySelectorAll("pre[data-grammar]"));
  return element;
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
