import { basename, resolve } from "node:path";
import { namesOf } from "../analysis/wording.ts";
import { replaceFolder } from "../bundle/replace-folder.ts";
import { UserError } from "../model/errors.ts";
import { baseNameOf } from "../model/paths.ts";
import { SURFACE_FILE } from "../model/surface.ts";
import { readSettings } from "../pipeline/config-file.ts";
import { loadPeers } from "../pipeline/peers/load.ts";
import type { WantedPeer } from "../pipeline/peers/sources.ts";
import { writeFiles } from "../portal/system.ts";
import { openListing } from "../snapshot/snapshot.ts";
import { partRoute } from "../split/folders.ts";
import { frontFiles } from "../split/front-page.ts";
import { type FoundPart, gatherParts, placePart } from "../split/gather.ts";
import { sizeOf, writePart } from "../split/part.ts";
import type { SystemView } from "../views/system/schema.ts";
import { type BuildOptions, type BuildResult, build, normalBasePath } from "./build.ts";
import { prepareOut } from "./out-folder.ts";
import { viewOfSystem } from "./system.ts";

export interface PartOptions extends Omit<BuildOptions, "frontPage" | "partFolder"> {
  /** The folder's path from the repository's root, with `/`. It is also `dir`, unless that is given. */
  part: string;
}

/** A part has only its own config, and must not publish by default what the root's keeps private. */
function assertSourceWithheld(part: string, dir: string, { commit, config }: Omit<PartOptions, "part">): void {
  const own = readSettings(openListing(dir, commit), config);
  const root = dir.slice(0, -part.length);
  if (own.source !== "embed" || resolve(root, part) !== dir) return;
  const { source, file } = readSettings(openListing(root, commit));
  if (source === "embed") return;
  throw new UserError({
    at: { file },
    cause: `it says "source: ${source}", but the part "${part}" would publish its source`,
    fix: `Say the same in ${part}/${own.file}. A part takes no setting from the root.`,
  });
}

/** Builds one folder's atlas for `join`. `basePath` is that of the joined site. */
export async function buildPart({ part, ...options }: PartOptions): Promise<BuildResult> {
  const frontPage = normalBasePath(options.basePath);
  const [dir, basePath] = [resolve(options.dir ?? part), frontPage + partRoute(part)];
  assertSourceWithheld(part, dir, options);
  const built = await build({ ...options, dir, basePath, frontPage, partFolder: part });
  const root = dir.slice(0, -part.length);
  writePart(built.siteDir, built.atlas, part, frontPage, resolve(root, part) === dir ? basename(root) : undefined);
  return built;
}

export interface JoinOptions {
  /** Holds the sites that `buildPart` made, at any depth. */
  dir: string;
  /** How many there must be. */
  parts: number;
  /** Gets `site/`. By default `.archatlas` in the current folder. */
  out?: string;
  /** By default the repository's name. */
  title?: string;
}

export interface JoinResult extends Pick<BuildResult, "siteDir" | "basePath" | "pages" | "bytes"> {
  parts: { folder: string; route: string; pages: number; bytes: number }[];
  /** Whether any part has `source: embed`. */
  embedsSource: boolean;
}

async function systemOfParts(parts: FoundPart[], basePath: string): Promise<SystemView | undefined> {
  if (!parts.some(({ files }) => files.includes(SURFACE_FILE))) return undefined;
  const wanted = parts.map(
    ({ siteDir, route, files, repository, folder }): WantedPeer => ({
      at: siteDir,
      name: parts.filter((each) => each.repository.title === repository.title).length > 1 ? folder : repository.title,
      atlasUrl: basePath + route,
      withheld: files.includes(SURFACE_FILE) ? undefined : "An earlier archatlas built it. Build it again.",
    }),
  );
  return viewOfSystem(await loadPeers(wanted, {}));
}

/** Makes one site of the parts, with a front page. If any is missing or amiss, it writes nothing. */
export async function join({ dir, parts: expected, out, title }: JoinOptions): Promise<JoinResult> {
  const parts = gatherParts(resolve(dir), expected);
  const [{ frontPage: basePath, commit, repository, rootName }] = parts;
  const siteDir = resolve(prepareOut(out), "site");
  if (parts.some((part) => part.siteDir === siteDir))
    throw new UserError({
      at: { file: siteDir },
      cause: "the joined site would replace a part",
      fix: "Choose another output folder.",
    });
  const files = frontFiles({
    title:
      title ||
      baseNameOf(repository.url ?? "") ||
      rootName ||
      namesOf(
        parts.map(({ folder }) => folder),
        2,
      ),
    basePath,
    commit,
    repositoryUrl: repository.url,
    parts,
    system: await systemOfParts(parts, basePath),
  });
  await replaceFolder(siteDir, async (staging) => {
    for (const part of parts) placePart(part, staging);
    writeFiles(staging, files);
  });
  const sizes = [sizeOf(siteDir, Object.keys(files)), ...parts];
  const total = (key: "pages" | "bytes"): number => sizes.reduce((sum, size) => sum + size[key], 0);
  return {
    siteDir,
    basePath,
    pages: total("pages"),
    bytes: total("bytes"),
    parts: parts.map(({ folder, route, pages, bytes }) => ({ folder, route, pages, bytes })),
    embedsSource: parts.some(({ source }) => source === "embed"),
  };
}
