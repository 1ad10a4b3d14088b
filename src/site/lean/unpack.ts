import { gunzipped } from "../browser/download.ts";
import { PACK_ID, PART_END, PLACE } from "./format.ts";

/** Puts back the parts that a page of a very large atlas holds compressed. It tells whether there were any. */
export async function unpack(page: Document): Promise<boolean> {
  const pack = page.querySelector<HTMLTemplateElement>(`template#${PACK_ID}`);
  if (!pack) return false;
  const bytes = Uint8Array.from(atob(pack.content.textContent), (char) => char.charCodeAt(0));
  const parts = (await gunzipped(bytes)).split(PART_END);
  const places: Comment[] = [];
  for (const walker = page.createTreeWalker(page.body, NodeFilter.SHOW_COMMENT); walker.nextNode(); )
    if (walker.currentNode.nodeValue === PLACE) places.push(walker.currentNode as Comment);
  const parser = page.createElement("template");
  for (const [at, place] of places.entries()) {
    parser.innerHTML = parts[at] ?? "";
    place.replaceWith(parser.content);
  }
  pack.remove();
  return true;
}
