import { address, addressed, addressHash } from "../../browser/address.ts";
import { goneHomeNote } from "../../browser/gone.ts";
import { chosenHome, rememberHome } from "../../browser/home.ts";
import { mapHref } from "../../routes.ts";

// Each Home has a page of its own. Where there are several, the address names the one that it means.

const files: string[] = JSON.parse(document.getElementById("architecture")?.dataset.maps ?? "[]");

/** The address of this view on the page of another Home, given by its position among them all. */
export const hrefAtHome = (home: number, change: Record<string, string | undefined> = {}): string =>
  mapHref(home) + addressHash({ ...change, home: files[home] });

/**
 * Goes to the Home that the address names, or from the map's own address to the reader's. `gone` says so where the
 * address names a Home that there no longer is.
 */
export function followHome(own: string): { leaves: boolean; gone?: string } {
  const named = addressed("home");
  const wanted = files.indexOf(named ?? (own === files[0] ? chosenHome(files) : undefined) ?? own);
  if (wanted >= 0 && files[wanted] !== own) {
    location.replace(hrefAtHome(wanted));
    return { leaves: true };
  }
  if (named !== undefined && named !== own) return { leaves: false, gone: goneHomeNote(named) };
  // A plain anchor keeps its place in the address.
  if (files.length > 1 && (location.hash === "" || location.hash.includes("="))) address("home", own);
  return { leaves: false };
}

for (const link of document.querySelectorAll<HTMLElement>("a[data-choice]"))
  link.addEventListener("click", () => rememberHome(link.dataset.choice ?? ""));
