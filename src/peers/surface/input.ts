import type { Graph } from "../../model/graph.ts";
import type { PeerSource } from "../../model/peers.ts";
import type { SourceMode } from "../../model/settings.ts";
import type { Sharing } from "../../model/sharing.ts";
import type { Surface } from "../../model/surface.ts";

/** What a surface is made from. */
export interface SurfaceInput {
  graph: Graph;
  textOf(path: string): string;
  identity: Pick<Surface, "name" | "url" | "folder" | "atlasUrl" | "sourceUrl" | "hosts">;
  peers: PeerSource[];
  source: SourceMode;
  sharingOf(family: string): Sharing | undefined;
  /**
   * Given where it is only matched with these, here and now. It then lists every site, and every export of just the
   * modules that they import, and does not say what leads to what.
   */
  against?: Surface[];
}
