import { resolve } from "node:path";
import { assertReplaceable, replaceFolder } from "../bundle/replace-folder.ts";
import { by } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import { isAddress, type PeerStatus, type Peers } from "../model/peers.ts";
import { linkSystem } from "../peers/link/link.ts";
import type { GraphOptions } from "../pipeline/graph.ts";
import { peersIn } from "../pipeline/peers/folder.ts";
import { loadPeers } from "../pipeline/peers/load.ts";
import { givenPeers, wantedPeers } from "../pipeline/peers/sources.ts";
import { systemFiles, writeFiles } from "../portal/system.ts";
import { sizeOf } from "../split/part.ts";
import { composeSystem } from "../views/system/compose.ts";
import type { SystemView } from "../views/system/schema.ts";
import { type BuildResult, normalBasePath } from "./build.ts";
import { DEFAULT_OUT, prepareOut } from "./out-folder.ts";

export interface SystemOptions extends Pick<GraphOptions, "cache" | "jobs" | "peerTokens" | "peerSeconds"> {
  /** Each as a peer is given, or a folder that holds several. */
  repositories: string[];
  /** Gets `site/`. By default `.archatlas` in the current folder. */
  out?: string;
  basePath?: string;
  title?: string;
}

export interface SystemResult extends Pick<BuildResult, "siteDir" | "basePath" | "pages" | "bytes"> {
  /** Those with a `problem` were not read. */
  repositories: PeerStatus[];
  links: SystemView["links"];
}

export const viewOfSystem = (peers: Peers): SystemView =>
  composeSystem(peers, linkSystem(peers.surfaces.toSorted(by(({ name }) => name))));

/** Makes the atlas of a system from its repositories' surfaces. One that cannot be read is named on every page. */
export async function buildSystem(options: SystemOptions): Promise<SystemResult> {
  const basePath = normalBasePath(options.basePath);
  await assertReplaceable(resolve(options.out ?? DEFAULT_OUT, "site"));
  const sources = givenPeers(options.repositories).flatMap((each) =>
    isAddress(each.at) || each.name ? each : peersIn(each.at).map((at) => ({ at })),
  );
  const peers = await loadPeers(wantedPeers(".", sources, []), options);
  if (peers.surfaces.length === 0) {
    const [first] = peers.statuses;
    throw new UserError({
      cause: first ? `no repository could be read (${first.name}: ${first.problem})` : "no repository was given",
      fix: "Give each one's published atlas, bundle, surface file or checkout.",
    });
  }
  const view = viewOfSystem(peers);
  const files = systemFiles(options.title || "System", basePath, view);
  const siteDir = resolve(prepareOut(options.out), "site");
  await replaceFolder(siteDir, async (staging) => writeFiles(staging, files));
  return { siteDir, basePath, ...sizeOf(siteDir, Object.keys(files)), repositories: peers.statuses, links: view.links };
}
