import { z } from "zod";
import { type Grounding, groundingSchema, isAtLeast, restsOn } from "./grounding.ts";
import { anchorOf, entityRoute, slugOf } from "./ids.ts";
import { type CodeSite, type OutgoingRequest, siteSchema } from "./outgoing.ts";
import { encodePath } from "./paths.ts";
import type { Surface } from "./surface.ts";

/** Another repository, as the config, a flag or an input names it. */
export interface PeerSource {
  /** A folder, a surface file or an http(s) address. */
  at: string;
  name?: string;
  /** The hosts that it answers to, and the paths that go to it where a request names no host. */
  hosts?: string[];
  paths?: string[];
  sharesDatabase?: boolean;
}

export const MOST_PEERS = 500;

export const isAddress = (at: string): boolean => /^[a-z][a-z\d+.-]+:\/\//i.test(at);

/** How one peer stood when it was read. */
export const peerStatusSchema = z.object({
  name: z.string(),
  commit: z.string().optional(),
  uncommitted: z.literal(true).optional(),
  atlasUrl: z.string().optional(),
  /** Why it was not read, as a sentence. Nothing is then known of what it uses. */
  problem: z.string().optional(),
  /** What its own analysis could not see, as a sentence. */
  unseen: z.string().optional(),
  /** The first of the members that a change removes or alters, and that it may use unseen, with their number. */
  mayUse: z.object({ members: z.array(z.string()), count: z.int() }).optional(),
});
export type PeerStatus = z.infer<typeof peerStatusSchema>;

/** The peers of one run. The names of those that were read differ from each other. */
export interface Peers {
  surfaces: Surface[];
  statuses: PeerStatus[];
}

export const unreadPeers = (statuses: PeerStatus[] = []): (PeerStatus & { problem: string })[] =>
  statuses.filter((each): each is PeerStatus & { problem: string } => each.problem !== undefined);

/** A line of another repository. */
export const peerSiteSchema = siteSchema.extend({
  peer: z.string(),
  commit: z.string().optional(),
  /** Its page in that repository's atlas, or else its line on the code's host. */
  url: z.string().optional(),
});
export type PeerSite = z.infer<typeof peerSiteSchema>;

export const contractKindSchema = z.enum(["endpoint", "channel", "table", "export"]);
export type ContractKind = z.infer<typeof contractKindSchema>;

/** A contract of this repository and a line of a peer that uses it, or the other way round. */
export const peerLinkSchema = z.object({
  kind: contractKindSchema,
  name: z.string(),
  /** `in`: the peer uses what is offered here. */
  direction: z.enum(["in", "out"]),
  /** The entity here that it is about, if there is one. */
  entity: z.string().optional(),
  here: siteSchema,
  there: peerSiteSchema,
  grounding: groundingSchema,
  /** The user's method overrides the export, and need not call it. */
  overrides: z.literal(true).optional(),
});
export type PeerLink = z.infer<typeof peerLinkSchema>;

export interface CrossingEnd extends CodeSite {
  surface: Surface;
  /** The id of the entity that has a page for it. */
  entity?: string;
}

/** A use in one repository, and what serves it in another. A channel's provider is its publisher. */
export interface Crossing {
  kind: ContractKind;
  /** The name of the contract. */
  name: string;
  user: CrossingEnd;
  provider: CrossingEnd;
  /** The records of the two surfaces that it joins. A peer's are the same objects in every linking. */
  use: object;
  offer: object;
  grounding: Grounding;
  /** Of a table: its columns that the use names. */
  columns?: string[];
  /** Of an export: each step of the imported path that was found, the module first. */
  trail?: TrailStep[];
  /** Of an export: what the user takes from the module is not known. */
  isVague?: boolean;
  /** Of an export: the use takes a member that is not listed from a value of its type, and does not name the export. */
  isDeadEnd?: boolean;
  /** Of an export: the user's method overrides it. */
  overrides?: true;
}

export interface TrailStep extends CodeSite {
  name: string;
  /** How many of the path's names are found with it. */
  depth: number;
  /** It was reached through a declared type. */
  isInferred?: boolean;
}

/** A request that no repository is seen to serve. `named` is whom its host or the config points at. */
export interface Unserved {
  surface: Surface;
  request: OutgoingRequest;
  text: string;
  named?: string;
  /** It fits too many, or too little of it is known. */
  isUnclear: boolean;
}

export interface Linking {
  crossings: Crossing[];
  /**
   * Partial matches, which are not shown as links. They tell how much of a path still resolves once a member is
   * removed.
   */
  deadEnds?: Crossing[];
  unserved: Unserved[];
}

/** Whether a link is sure enough for a finding that rests on it to fail a gate. */
export const isSure = ({ grounding }: Pick<Crossing, "grounding">): boolean =>
  isAtLeast(grounding.quality, "high") &&
  !restsOn({ grounding }, "unnamed-peer") &&
  !restsOn({ grounding }, "host-prefix");

/** A surface is somebody else's text, so only a web address, or a path that the reader gave, becomes a link. */
const LINKABLE = /^(https?:\/\/[^\s/\\]|\/(?![/\\]))\S*$/i;

const linkable = (url: string | undefined): string | undefined => (LINKABLE.test(url ?? "") ? url : undefined);

export const atlasUrlOf = ({ atlasUrl }: Surface): string | undefined => linkable(atlasUrl)?.replace(/\/?$/, "/");

function urlOf({ surface, entity, code, file, line }: CrossingEnd): string | undefined {
  const atlas = atlasUrlOf(surface);
  if (atlas && entity && /^[a-z]+:/.test(entity)) return atlas + entityRoute(entity);
  // Only source files have pages, and only they hold code.
  if (atlas && code) return `${atlas}modules/${slugOf(file)}/${code === file ? "" : `#${anchorOf(code, file)}`}`;
  const values: Record<string, string> = { commit: surface.commit ?? "", path: encodePath(file), line: String(line) };
  const source = surface.commit && surface.sourceUrl?.replace(/\{(commit|path|line)\}/g, (_, key) => values[key] ?? "");
  return linkable(source) ?? atlas;
}

export const siteOf = ({ service, code, file, line }: CodeSite): CodeSite => ({ service, code, file, line });

export const peerSiteOf = (end: CrossingEnd): PeerSite => ({
  ...siteOf(end),
  peer: end.surface.name,
  commit: end.surface.commit,
  url: urlOf(end),
});

/** The crossings that have one end in a repository, as that one sees them. */
export const linksOf = (own: Surface, crossings: Crossing[]): PeerLink[] =>
  crossings.flatMap(({ kind, name, user, provider, grounding, overrides }): PeerLink | [] => {
    if ((user.surface === own) === (provider.surface === own)) return [];
    const [direction, here, there] =
      provider.surface === own ? (["in", provider, user] as const) : (["out", user, provider] as const);
    return {
      kind,
      name,
      direction,
      entity: here.entity,
      here: siteOf(here),
      there: peerSiteOf(there),
      grounding,
      overrides,
    };
  });
