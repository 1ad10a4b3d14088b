import { resolve } from "node:path";
import { Catalogue } from "../analysis/agents/catalogue.ts";
import { once } from "../model/collections.ts";
import type { Level } from "../model/diff.ts";
import type { Graph } from "../model/graph.ts";
import type { Peers } from "../model/peers.ts";
import type { Settings } from "../model/settings.ts";
import type { GraphOptions } from "../pipeline/graph.ts";
import { changeLogOf } from "../pipeline/history.ts";
import { storedModelClaims } from "../pipeline/narrate.ts";
import { wantedPeers } from "../pipeline/peers/sources.ts";
import { readReviews } from "../pipeline/reviews-file.ts";
import { stampOf } from "../pipeline/stamp.ts";
import type { Neighbourhood, Repository } from "../query/query.ts";
import { type Answer, prepare, type QueryInput, type QueryName } from "../query/table.ts";
import { Decisions } from "../review/decisions.ts";
import { judgedClaims } from "../review/judged-claims.ts";
import type { FileListing } from "../snapshot/listing.ts";
import { openListing, treeOf } from "../snapshot/snapshot.ts";
import { type DiskCache, NO_CACHE, openCache } from "../store/cache.ts";
import { digest } from "../store/digest.ts";
import { savedGraph } from "../store/saved-graph.ts";
import { stateAt } from "../store/stored-states.ts";

export type SessionOptions = Omit<GraphOptions, "commit">;

/** A working tree's graph, held in memory. Every question first looks whether any file has changed. */
export interface Session {
  ask<Name extends QueryName>(name: Name, input: QueryInput<Name>): Promise<Answer>;
}

const PEERS_FRESH_MS = 60_000;

interface State {
  title: string;
  settings: Settings;
  graph: Graph;
  listing: FileListing;
  textOf(path: string): string;
  stateKey?: string;
}

/**
 * A cache entry that maps a working tree's stamp to its stored graph, so that an unchanged tree is not read and no
 * parser is loaded.
 */
interface Shortcut {
  stamp: string;
  stateKey: string;
  title: string;
  settings: Omit<Settings, "levels"> & { levels: [string, Level | "off"][] };
}

function followShortcut(
  cache: DiskCache,
  stored: string | undefined,
  stamp: string,
  listing: FileListing,
): State | undefined {
  const shortcut: Shortcut | undefined = stored && JSON.parse(stored);
  const saved = shortcut?.stamp === stamp && stateAt(cache, shortcut.stateKey);
  if (!shortcut || !saved) return undefined;
  const graph = savedGraph(saved);
  const tree = once(() => treeOf(listing, []));
  const settings = { ...shortcut.settings, levels: new Map(shortcut.settings.levels) };
  return { title: shortcut.title, settings, graph, listing, textOf: (path) => tree().text(path) ?? "" };
}

async function analyse(options: SessionOptions): Promise<State> {
  const [{ analyzeGraph }, { titleOf }] = await Promise.all([
    import("../pipeline/graph.ts"),
    import("../pipeline/repository.ts"),
  ]);
  const analysis = await analyzeGraph(options);
  const { settings, graph, listing, textOf, stateKey } = analysis;
  return { title: titleOf(analysis), settings, graph, listing, textOf, stateKey };
}

export function openSession(options: SessionOptions = {}): Session {
  const root = resolve(options.dir ?? ".");
  const cache =
    options.cache === false ? NO_CACHE : openCache(typeof options.cache === "string" ? options.cache : undefined);
  const shortcutKey = digest("shortcut", root, options.config ?? "");
  let held: { stamp: string | undefined; repository: Repository } | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  let read: { key: string; at: number; peers: Promise<Peers> } | undefined;

  /** Links a state with its peers, which are read again once they have grown stale. */
  function neighbourhoodOf(subject: Omit<State, "stateKey">): Repository["neighbourhood"] {
    let linked: { peers: Peers; around: Neighbourhood } | undefined;
    return async () => {
      const wanted = wantedPeers(root, subject.settings.peers, options.peers);
      if (wanted.length === 0) return undefined;
      const { identityOf, linkPeers, loadPeers, localSurface } = await import("../pipeline/peers/index.ts");
      const [key, identity] = [JSON.stringify(wanted), identityOf({ ...subject, root }, subject.title)];
      if (read?.key !== key || performance.now() - read.at > PEERS_FRESH_MS)
        read = { key, at: performance.now(), peers: loadPeers(wanted, options, identity) };
      const peers = await read.peers;
      if (linked?.peers !== peers) {
        const own = localSurface(subject, identity, peers.surfaces);
        linked = { peers, around: { own, statuses: peers.statuses, ...linkPeers(own, peers.surfaces, true) } };
      }
      return linked.around;
    };
  }

  const repositoryOf = ({ title, settings, graph, listing, textOf }: State): Repository => {
    const decisions = new Decisions(graph, readReviews(listing));
    const kept = decisions.withoutRejected();
    return {
      root,
      title,
      settings,
      catalogue: new Catalogue(kept, textOf),
      claimsAbout: judgedClaims(kept, decisions, () => storedModelClaims({ graph, settings, textOf }, options)),
      changeLog: once(() => changeLogOf({ root, listing, settings })),
      owners: async () => (await import("../pipeline/owners.ts")).ownersOf({ root, listing, settings }),
      searchableTexts: async () =>
        (await import("../pipeline/searchable-texts.ts")).searchableTexts({ listing, graph, settings, textOf }),
      neighbourhood: neighbourhoodOf({ title, settings, graph: kept, listing, textOf }),
      diff: async (base, depth) => (await import("./diff.ts")).diff({ ...options, dir: root, base, depth }),
    };
  };

  async function current(): Promise<Repository> {
    const listing = openListing(root);
    // Taken before anything is read, so that an edit during the analysis makes the next stamp differ.
    const stamp = stampOf(listing, options.config);
    if (stamp && held?.stamp === stamp) return held.repository;
    held = undefined;
    let state = stamp ? followShortcut(cache, cache.get(shortcutKey), stamp, listing) : undefined;
    if (!state) {
      state = await analyse({ ...options, dir: root });
      const { title, settings, stateKey } = state;
      if (stamp && stateKey) {
        const shortcut: Shortcut = { stamp, stateKey, title, settings: { ...settings, levels: [...settings.levels] } };
        cache.set(shortcutKey, JSON.stringify(shortcut));
      }
    }
    held = { stamp, repository: repositoryOf(state) };
    return held.repository;
  }

  return {
    async ask(name, input) {
      const answerFrom = prepare(name, input);
      const answer = async (): Promise<Answer> => answerFrom(await current());
      // One at a time, or questions that arrive together would each analyse the same edit.
      const turn = queue.then(answer, answer);
      queue = turn;
      return turn;
    },
  };
}

/** Answers one question about a working tree. Writes nothing but the cache. */
export const ask = <Name extends QueryName>(
  name: Name,
  input: QueryInput<Name>,
  options: SessionOptions = {},
): Promise<Answer> => openSession(options).ask(name, input);
