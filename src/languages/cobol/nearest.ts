import { folderOf } from "../../model/paths.ts";

function sharedDepth(a: string, b: string): number {
  const [left, right] = [folderOf(a).split("/"), folderOf(b).split("/")];
  const differs = left.findIndex((folder, at) => folder === "" || folder !== right[at]);
  return differs < 0 ? left.length : differs;
}

/** Of namesakes, those that share most folders with a file. Which one a build takes is not written in the source. */
export function nearestTo<T>(file: string, rivals: T[], pathOf: (rival: T) => string): T[] {
  const depths = rivals.map((each) => sharedDepth(file, pathOf(each)));
  const best = depths.reduce((most, depth) => Math.max(most, depth), 0);
  return rivals.filter((_, at) => depths[at] === best);
}
