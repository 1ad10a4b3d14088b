import type { Tour } from "../../views/learn/schema.ts";
import type { Sky } from "./sky.ts";
import type { View } from "./view.ts";

// What a view starts from. Readers choose different Homes, and tours change with the code, so the address says both.

/** The Home that a view names, or else the reader's own. */
export const homeIn = (sky: Sky, view: View, chosen?: string): string | undefined =>
  [view.home, chosen].find((file) => sky.homes.some((home) => home.file === file)) ?? sky.homes[0]?.file;

/** Of each program's Homes, the one in use: `home` for its own program, and the best for every other. */
export function homesInUse({ homes }: Sky, home?: string): string[] {
  const named = homes.filter(({ file }) => file === home);
  return [...new Map([...homes.toReversed(), ...named].map(({ program, file }) => [program, file])).values()];
}

/** The stop that a view means, from 1; 0 for the tour's start. Nothing where the tour no longer has it. */
export function stopIn({ stops }: Tour, view: View): number | undefined {
  if (view.stop) return stops.findIndex(({ file }) => file === view.stop) + 1 || undefined;
  const number = Math.max(Math.floor(Number(view.tour)) || 0, 0);
  return number <= stops.length ? number : undefined;
}

/** The view with all that another reader needs to see the same. What it names already is never replaced. */
export function completed(sky: Sky, view: View, chosen?: string): View {
  const isTied = sky.homes.length > homesInUse(sky).length;
  const needsHome = view.tour ? sky.homes.length > 1 : view.journey && isTied;
  const home = view.home ?? (needsHome ? homeIn(sky, view, chosen) : undefined);
  const tour = view.tour && sky.tours.find((each) => each.home === (home ?? sky.homes[0]?.file));
  const number = tour && stopIn(tour, view);
  return tour && number
    ? { ...view, home, tour: String(number), stop: tour.stops[number - 1]?.file }
    : { ...view, home };
}
