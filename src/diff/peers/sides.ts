import { groupBy } from "../../model/collections.ts";
import type { Crossing, Linking, PeerStatus } from "../../model/peers.ts";
import type { Surface } from "../../model/surface.ts";

/** One state of the repository among its peers. */
export interface LinkedState extends Linking {
  own: Surface;
}

/** Both states, linked with the same peers. */
export interface PeerComparison {
  base: LinkedState;
  head: LinkedState;
  statuses: PeerStatus[];
}

/** The peers' uses of what a state offers. */
export const inbound = (
  { own, crossings }: Pick<LinkedState, "own" | "crossings">,
  kind: Crossing["kind"],
): Crossing[] =>
  crossings.filter((each) => each.kind === kind && each.provider.surface === own && each.user.surface !== own);

/** Gives what serves a peer's use in a state, in whichever repository. */
export function servers({ crossings, deadEnds = [] }: LinkedState): (use: object) => Crossing[] {
  const groups = groupBy([...crossings, ...deadEnds], ({ use }) => use);
  return (use) => groups.get(use) ?? [];
}
