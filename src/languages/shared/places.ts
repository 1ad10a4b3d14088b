import type { Listing } from "../contract/facts.ts";

/** A listed declaration's offsets. */
export interface Place {
  nameAt: number;
  start: number;
  end: number;
}

/** A symbol as the key survives being spread into a listing, and stays out of the facts' JSON. */
const PLACE = Symbol("place");

export const placeAt = (nameAt: number, { start, end }: Omit<Place, "nameAt">): object => ({
  [PLACE]: { nameAt, start, end },
});

export const placeOf = (listing: Listing): Place | undefined => (listing as { [PLACE]?: Place })[PLACE];
