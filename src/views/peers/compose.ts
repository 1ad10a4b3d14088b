import { type Linking, linksOf, type PeerStatus } from "../../model/peers.ts";
import type { Surface } from "../../model/surface.ts";
import type { PeersView } from "./schema.ts";

export const composePeers = (own: Surface, { crossings, unserved }: Linking, peers: PeerStatus[]): PeersView => ({
  peers,
  links: linksOf(own, crossings),
  unserved: unserved.flatMap(({ surface, request: { file, line }, text, isUnclear }) =>
    surface === own && !isUnclear ? { file, line, text } : [],
  ),
});
