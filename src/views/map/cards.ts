import type { ModuleEdge } from "../../analysis/module-graph.ts";
import { by, groupBy, unique } from "../../model/collections.ts";
import type { AtlasContext } from "../shared/context.ts";
import type { MapPlace } from "./distances.ts";
import { type CardGroup, LAST_LAYER, type MapCard } from "./schema.ts";

/** Into one card. Every import would make a hairball; the matrix has them all. */
const MAX_ARROWS = 2;

/** Sorts one program's modules into layers by their distance from a Home, and within a layer by component. */
export function cardsOf(
  context: AtlasContext,
  home: string,
  own: Set<number>,
  places: Map<number, MapPlace>,
): MapCard[] {
  const { modules, ranks, chainOf, components } = context;
  const layerOf = (node = -1): number | undefined => {
    const place = places.get(node);
    return place && Math.min(place.distance, LAST_LAYER);
  };
  const topOf = (node: number): string => chainOf(modules.files[node]?.path ?? "")[0] ?? "";
  const tests = new Set(components.filter(({ test }) => test).map(({ id }) => id));

  function groupsOf(paths: string[], depth: number): CardGroup[] {
    return [...groupBy(paths, (path) => chainOf(path)[depth])]
      .flatMap(([component, inside]): CardGroup[] => {
        if (component === undefined) return [];
        const direct = inside.filter((path) => chainOf(path).length === depth + 1);
        return [{ component, total: inside.length, modules: direct, children: groupsOf(inside, depth + 1) }];
      })
      .sort(
        by(
          (group) => Number(tests.has(group.component)),
          (group) => -group.total,
          (group) => group.component,
        ),
      );
  }

  const stepsOut = groupBy(
    modules.links.filter(({ imported, from, to }) => imported && layerOf(to) === (layerOf(from) ?? Number.NaN) + 1),
    ({ to }) => `${layerOf(to)} ${topOf(to)}`,
  );
  const arrowsOf = (links: ModuleEdge[]): MapCard["arrows"] =>
    [...groupBy(links, ({ from }) => topOf(from))]
      .map(([from, behind]) => ({
        from,
        imports: behind.length,
        certain: behind.some(({ imported }) => imported?.certain),
        languages: unique(behind.flatMap((link) => modules.files[link.from]?.language ?? [])).sort(),
      }))
      .sort(
        by(
          (arrow) => Number(!arrow.certain),
          (arrow) => -arrow.imports,
          (arrow) => arrow.from,
        ),
      );

  const layers = groupBy(
    ranks.byCentrality.filter((path) => own.has(modules.nodeOf(path) ?? -1)),
    (path) => layerOf(modules.nodeOf(path)),
  );
  let before: string[] = [];
  return [...layers].sort(by(([layer]) => layer ?? Infinity)).flatMap(([layer, paths]) => {
    const cards = groupsOf(paths, 0).map((group): MapCard => {
      const arrows = arrowsOf(stepsOut.get(`${layer} ${group.component}`) ?? []);
      const omittedArrows = Math.max(0, arrows.length - MAX_ARROWS);
      return { home, layer, group, arrows: arrows.slice(0, MAX_ARROWS), omittedArrows };
    });
    // A card stands level with the cards that lead to it, so that few arrows cross.
    const heightOf = ({ arrows }: MapCard): number =>
      arrows.reduce((sum, { from }) => sum + before.indexOf(from) / arrows.length, arrows.length ? 0 : before.length);
    cards.sort(by(heightOf));
    before = cards.map(({ group }) => group.component);
    return cards;
  });
}
