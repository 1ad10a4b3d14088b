import { resolve } from "node:path";
import { groupBy } from "../../model/collections.ts";
import { UserError } from "../../model/errors.ts";
import { isAddress, MOST_PEERS, type PeerSource } from "../../model/peers.ts";

/** A peer to read. `withheld` says why it must not be. */
export interface WantedPeer extends PeerSource {
  withheld?: string;
  /** Where its atlas is, whatever its surface says. */
  atlasUrl?: string;
}

const NAMED = /^([\w.-]+)=(.+)$/s;

const from = (root: string, source: PeerSource): PeerSource =>
  isAddress(source.at) ? source : { ...source, at: resolve(root, source.at) };

/** Those of a flag or an input, whose folders are given from the current one. */
export const givenPeers = (given: string[] = []): PeerSource[] =>
  given.map((written) => {
    const [, name, at = written] = NAMED.exec(written) ?? [];
    if (at.trim() === "") throw new UserError({ cause: "a peer cannot be empty", fix: "Give an address or a folder." });
    return from(".", { at, name });
  });

export interface Trust {
  /** The peers of the base's config, where a change is at stake. */
  base: PeerSource[];
  /** A folder that only the change names may be read. An address never is. */
  readsNewFolders: boolean;
}

const ADDED =
  "This change adds it to the config, and only the base's peers are read. To try it now, pass it with `--peer`.";

/** Every peer of a run, once each. A flag's peer with the name of one of the config's says where that one is now. */
export function wantedPeers(
  root: string,
  configured: PeerSource[],
  given: string[] | undefined,
  trust?: Trust,
): WantedPeer[] {
  const added = configured.filter(({ at }) => trust && !trust.base.some((each) => each.at === at));
  const isAllowed = ({ at }: PeerSource): boolean => Boolean(trust?.readsNewFolders) && !isAddress(at);
  const ofConfig: WantedPeer[] = [
    ...(trust?.base ?? configured),
    ...added.map((each) => (isAllowed(each) ? each : { ...each, withheld: ADDED })),
  ].map((each) => from(root, each));
  const ofFlags = givenPeers(given);
  const isSame = (a: PeerSource, b: PeerSource): boolean =>
    a.at === b.at || (a.name !== undefined && a.name === b.name);
  const all: WantedPeer[] = [
    ...ofFlags.map((flag) => {
      const known = ofConfig.find((each) => !each.withheld && isSame(each, flag));
      return { ...known, at: flag.at, name: flag.name ?? known?.name };
    }),
    ...ofConfig.filter((each) => !ofFlags.some((flag) => isSame(each, flag))),
  ];
  const distinct = [...groupBy(all, ({ at }) => at).values()].map(([first]) => first as WantedPeer);
  if (distinct.length > MOST_PEERS)
    throw new UserError({
      cause: `there are ${distinct.length} peers, and the most is ${MOST_PEERS}`,
      fix: "Name fewer.",
    });
  return distinct;
}
