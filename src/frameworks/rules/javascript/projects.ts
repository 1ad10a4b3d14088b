import type { Project } from "../../../model/graph.ts";
import type { LinkedProgram } from "../../../model/linked.ts";
import { foldersAbove, isInside } from "../../../model/paths.ts";

/** The packages that a file is in, nearest first. */
export const packagesAround = ({ projects }: LinkedProgram, path: string): Project[] =>
  projects
    .filter(({ family, folder }) => family === "javascript" && isInside(path, folder))
    .sort((a, b) => b.folder.length - a.folder.length);

/** Those of some things that share the longest part of their folder with a file. */
export function nearest<T>(things: T[], pathOf: (thing: T) => string, path: string): T[] {
  const within = (folder: string): T[] => things.filter((each) => isInside(pathOf(each), folder));
  const folders = foldersAbove(path).sort((a, b) => b.length - a.length);
  return folders.map(within).find((found) => found.length > 0) ?? things;
}
