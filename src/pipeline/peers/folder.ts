import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { LAYOUT } from "../../bundle/layout.ts";
import { readManifest } from "../../bundle/read.ts";
import { compareText } from "../../model/collections.ts";
import { UserError } from "../../model/errors.ts";
import { OUTPUT_MARKER } from "../../model/file-names.ts";
import { SURFACE_FILE, SURFACE_PROFILE, type Surface, withCommit } from "../../model/surface.ts";
import { MOST_BYTES, parseSurface, tooLarge, UnreadPeerError } from "./parse.ts";

/** From a bundle, a site, or the output folder that holds them. */
const INSIDE = ["", "content", "site"];

function readFile(file: string): Surface {
  const stats = statSync(file);
  if (!stats.isFile()) throw new UnreadPeerError("What is there is not a surface.");
  if (stats.size > MOST_BYTES) throw tooLarge();
  const surface = parseSurface(readFileSync(file));
  const manifest = join(dirname(file), LAYOUT.manifest);
  if (surface.commit !== undefined || !(existsSync(manifest) || existsSync(join(dirname(file), LAYOUT.modules))))
    return surface;
  try {
    return withCommit(surface, readManifest(manifest));
  } catch (error) {
    const isNewer = /has format \d/.test((error as Error).message);
    throw new UnreadPeerError(
      isNewer
        ? "A newer archatlas wrote its bundle. Upgrade archatlas."
        : "Its bundle's manifest is missing, cut short or damaged.",
    );
  }
}

function startsAsSurface(file: string): boolean {
  const stats = statSync(file, { throwIfNoEntry: false });
  return (
    stats?.isFile() === true &&
    stats.size <= MOST_BYTES &&
    readFileSync(file).subarray(0, 200).includes(SURFACE_PROFILE)
  );
}

/** An artifact leaves out hidden files, so other files than the marker count too. */
const isOutput = (folder: string): boolean =>
  [OUTPUT_MARKER, LAYOUT.modules, LAYOUT.overview, "pagefind/pagefind.js"].some((name) =>
    existsSync(join(folder, name)),
  );

/** The surface file that a folder holds, unless that is a checkout, where a file of that name may be anything. */
const surfaceFileIn = (folder: string): string | undefined =>
  existsSync(join(folder, ".git")) && !isOutput(folder)
    ? undefined
    : INSIDE.map((inner) => join(folder, inner, SURFACE_FILE)).find((file) => existsSync(file));

/** What a folder of several repositories' bundles or surface files holds. Any other path stands for itself. */
export function peersIn(path: string): string[] {
  const isFolder = (each: string): boolean => statSync(each, { throwIfNoEntry: false })?.isDirectory() ?? false;
  if (!isFolder(path) || existsSync(join(path, ".git")) || surfaceFileIn(path)) return [path];
  const inner = readdirSync(path)
    .filter((name) => !name.startsWith("."))
    .sort(compareText)
    .map((name) => join(path, name))
    .filter((each) => isFolder(each) || each.endsWith(".json"));
  const isPeer = (each: string): boolean =>
    isFolder(each) ? surfaceFileIn(each) !== undefined || existsSync(join(each, ".git")) : startsAsSurface(each);
  return inner.some(isPeer) ? inner : [path];
}

/** The surface at a path: a file, a bundle or a site. Any other folder is source, which `analyse` is given. */
export async function surfaceAt(path: string, analyse: (dir: string) => Promise<Surface>): Promise<Surface> {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new UnreadPeerError("There is no such file or folder.");
    const file = stats.isDirectory() ? surfaceFileIn(path) : path;
    if (file) return readFile(file);
    if (isOutput(path) || isOutput(join(path, "content")))
      throw new UnreadPeerError(`It has no ${SURFACE_FILE}: an earlier archatlas built it, or part of it is missing.`);
    return await analyse(path);
  } catch (error) {
    if (error instanceof UserError)
      throw new UnreadPeerError(
        `It holds no ${SURFACE_FILE}, and could not be analysed: ${error.message.split("\n")[0]?.replaceAll(path, ".")}.`,
      );
    const { code, syscall } = error as NodeJS.ErrnoException;
    throw syscall ? new UnreadPeerError(`It cannot be read (${code}).`) : error;
  }
}
