import { FAMILIES } from "../../languages/registry.ts";
import type { SourceMode } from "../../model/settings.ts";
import type { Sharing } from "../../model/sharing.ts";
import { type Surface, withCommit } from "../../model/surface.ts";
import { surfaceOf } from "../../peers/surface/surface.ts";
import { Decisions } from "../../review/decisions.ts";
import { type Analysis, analyzeGraph, type GraphOptions } from "../graph.ts";
import { describeRepository, remoteOf, sourceUrlOf, titleOf } from "../repository.ts";
import { readReviews } from "../reviews-file.ts";

type Located = Pick<Analysis, "root" | "listing" | "settings">;

export type Identity = Pick<Surface, "name" | "url" | "folder" | "hosts" | "atlasUrl" | "sourceUrl">;

export function identityOf(analysis: Located, name: string): Identity {
  const { listing, settings } = analysis;
  return {
    name,
    url: remoteOf(analysis)?.url,
    folder: listing.gitPrefix || undefined,
    hosts: settings.hosts,
    atlasUrl: settings.atlasUrl,
    sourceUrl: settings.source === "none" ? undefined : sourceUrlOf(analysis),
  };
}

const sharingOf = (family: string): Sharing | undefined => FAMILIES.find(({ id }) => id === family)?.sharing;

type Analysed = Pick<Analysis, "graph" | "textOf" | "settings">;

/** The surface that other repositories read. */
export const publishedSurface = ({ graph, textOf, settings }: Analysed, identity: Identity): Surface =>
  surfaceOf({ graph, textOf, identity, peers: settings.peers, source: settings.source, sharingOf });

/** A surface that is only matched with some peers in this run, and is never published. */
export const localSurface = (
  { graph, textOf, settings }: Analysed,
  identity: Identity,
  against: Surface[],
  source: SourceMode = "embed",
): Surface => surfaceOf({ graph, textOf, identity, peers: settings.peers, source, sharingOf, against });

/** Analyses a folder for its surface alone, which costs a fraction of its atlas. */
export async function analyzeSurface(options: GraphOptions = {}): Promise<Surface> {
  const analysis = await analyzeGraph(options);
  const graph = new Decisions(analysis.graph, readReviews(analysis.listing)).withoutRejected();
  const surface = publishedSurface({ ...analysis, graph }, identityOf(analysis, titleOf(analysis)));
  return withCommit(surface, describeRepository(analysis));
}
