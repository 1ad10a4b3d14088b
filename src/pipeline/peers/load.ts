import { basename, dirname } from "node:path";
import { listOf, plural } from "../../analysis/wording.ts";
import { UserError } from "../../model/errors.ts";
import { atlasUrlOf, isAddress, type PeerStatus, type Peers } from "../../model/peers.ts";
import type { Surface } from "../../model/surface.ts";
import type { GraphOptions } from "../graph.ts";
import { type Fetching, fetchSurface } from "./fetch.ts";
import { surfaceAt } from "./folder.ts";
import { analyzeSurface } from "./own.ts";
import { UnreadPeerError } from "./parse.ts";
import type { WantedPeer } from "./sources.ts";
import { readTokens } from "./tokens.ts";

const USUAL_SECONDS = 10;

function fetchingOf({ peerTokens, peerSeconds }: GraphOptions): Fetching {
  const written = process.env.ARCHATLAS_PEER_SECONDS;
  const seconds = peerSeconds ?? (written ? Number(written) : USUAL_SECONDS);
  if (!(seconds > 0 && seconds <= 600))
    throw new UserError({
      cause: `ARCHATLAS_PEER_SECONDS cannot be "${peerSeconds ?? written}"`,
      fix: "Give a number above 0, up to 600.",
    });
  return { seconds, tokenFor: readTokens(peerTokens ?? process.env.ARCHATLAS_PEER_TOKENS) };
}

/** What to call a peer that cannot say: its address without user or query, or the last telling name of its path. */
function labelOf(at: string): string {
  if (isAddress(at)) return at.replace(/^.*?\/\/([^/?#]*@)?|[?#].*/gs, "").replace(/\/+$/, "");
  const name = basename(at).replace(/\.json$/, "");
  return /^(content|site|surface|\.archatlas)$/.test(name) && dirname(at) !== at ? labelOf(dirname(at)) || name : name;
}

function unseenOf({ unseen: { files, requests, channels, tables, rpcs } }: Surface): string | undefined {
  const uses = [
    requests > 0 && plural(requests, "request"),
    channels > 0 && plural(channels, "message"),
    tables > 0 && plural(tables, "query", "queries"),
  ].filter((each) => typeof each === "string");
  const told = [
    files > 0 && `${plural(files, "file")} not read in full`,
    uses.length > 0 && `${listOf(uses)} with no known target`,
    rpcs && "RPCs that cannot be named, since it holds neither their contract nor stubs",
  ].filter(Boolean);
  return told.length > 0 ? `It has ${told.join(", and ")}.` : undefined;
}

const statusOf = (surface: Surface): PeerStatus => {
  const { name, commit, uncommitted } = surface;
  return { name, commit, uncommitted, atlasUrl: atlasUrlOf(surface), unseen: unseenOf(surface) };
};

const orUnread = (reading: Promise<Surface>): Promise<Surface | UnreadPeerError> =>
  reading.catch((error: unknown) => {
    if (error instanceof UnreadPeerError) return error;
    throw error;
  });

/** Equal for two surfaces of one folder of one repository. */
const placeOf = ({ url, folder = "" }: Pick<Surface, "url" | "folder">): string | undefined =>
  url && `${url} ${folder}`.toLowerCase();

/** Gives each surface a name of its own, and keeps what it answered to. */
function namer(): (surface: Surface, wanted: Omit<WantedPeer, "at">) => Surface {
  const taken = new Set<string>();
  return (surface, { name: given, hosts = [], atlasUrl = surface.atlasUrl }) => {
    const first = given ?? surface.name;
    let name = taken.has(first) && surface.folder ? surface.folder : first;
    for (let count = 2; taken.has(name); count++) name = `${first} (${count})`;
    taken.add(name);
    return {
      ...surface,
      name,
      atlasUrl,
      hosts: [...surface.hosts, ...hosts, ...(name === surface.name ? [] : [surface.name, first])],
    };
  };
}

/**
 * Reads each peer, or says why not. One list may serve all the repositories of a system, so `own` is passed over.
 * Nothing but an address among them touches the network.
 */
export async function loadPeers(
  wanted: WantedPeer[],
  options: GraphOptions,
  own?: Pick<Surface, "url" | "folder">,
): Promise<Peers> {
  const remote = wanted.filter(({ at, withheld }) => isAddress(at) && !withheld);
  const fetching = remote.length > 0 ? fetchingOf(options) : undefined;
  // All arrive before any checkout is analysed, which would hold them up while their time runs.
  const fetched = fetching ? await Promise.all(remote.map(({ at }) => orUnread(fetchSurface(at, fetching)))) : [];
  const analyse = (dir: string): Promise<Surface> => analyzeSurface({ dir, cache: options.cache, jobs: options.jobs });

  const peers: Peers = { surfaces: [], statuses: [] };
  const [places, named] = [new Set([own && placeOf(own)]), namer()];
  for (const each of wanted) {
    const read = each.withheld
      ? new UnreadPeerError(each.withheld)
      : (fetched[remote.indexOf(each)] ?? (await orUnread(surfaceAt(each.at, analyse))));
    if (read instanceof UnreadPeerError) {
      peers.statuses.push({ name: each.name ?? labelOf(each.at), problem: read.message });
      continue;
    }
    if (placeOf(read) && places.has(placeOf(read))) continue;
    places.add(placeOf(read));
    const surface = named(read, each);
    peers.surfaces.push(surface);
    peers.statuses.push(statusOf(surface));
  }
  return peers;
}
