import type { ModuleEdge } from "../../analysis/module-graph.ts";
import { by, groupBy, memoize } from "../../model/collections.ts";
import type { Edge } from "../../model/graph.ts";
import { folderOf } from "../../model/paths.ts";
import type { AtlasContext } from "../shared/context.ts";

export type EdgeOf = (link: ModuleEdge) => Edge | undefined;

/** Finds the edge that best shows why one module counts as importing another. */
export function importEdgeFinder({ index, modules }: AtlasContext): EdgeOf {
  const edgesOut = memoize((path: string) =>
    groupBy(index.edgesIn(path), ({ scope, to, toFile }) => (scope === "project" ? (toFile ?? to) : undefined)),
  );
  return ({ from, to, imported }) => {
    const [source, target] = [modules.files[from], modules.files[to]];
    if (!imported || !source || !target) return undefined;
    return [target.path, folderOf(target.path)]
      .flatMap((name) => edgesOut(source.path).get(name) ?? [])
      .sort(
        by<Edge>(
          ({ certainty }) => Number((certainty === "certain") !== imported.certain),
          ({ kind }) => Number(kind !== "import"),
          ({ timing }) => Number(timing !== imported.timing),
        ),
      )[0];
  };
}
