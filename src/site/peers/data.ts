import { groupBy } from "../../model/collections.ts";
import { type PeerLink, unreadPeers } from "../../model/peers.ts";
import { atlas } from "../data/atlas.ts";

export const { peers = [], links = [], unserved = [] } = atlas.peers ?? {};
export const unread = unreadPeers(peers);

const ofEntity = groupBy(links, ({ entity }) => entity);
const ofFile = groupBy(links, ({ here }) => here.file);

export const linksOfEntity = (id: string): PeerLink[] => ofEntity.get(id) ?? [];
export const linksOfModule = (path: string): PeerLink[] => ofFile.get(path) ?? [];
