import { programsOf } from "../../analysis/programs.ts";
import { groupBy, unique } from "../../model/collections.ts";
import type { AtlasContext } from "../shared/context.ts";
import { cardsOf } from "./cards.ts";
import { distanceFinder, placesWithin } from "./distances.ts";
import { importEdgeFinder } from "./import-edges.ts";
import { matricesOf } from "./matrix.ts";
import type { AtlasMap, MapModule } from "./schema.ts";

/** The modules of applications' screens and routes. A library only offers its own, and no framework need load them. */
function handlersOf({ graph, modules }: AtlasContext): number[] {
  const applications = programsOf(graph).all.filter(({ kind }) => kind !== "library" && kind !== "shared");
  const product = new Set(applications.flatMap(({ files }) => files.map(({ path }) => path)));
  const roles = graph.roles.filter(
    ({ role, targetFile }) => (role === "screen" || role === "route") && product.has(targetFile),
  );
  return unique(roles.flatMap(({ targetFile }) => modules.nodeOf(targetFile) ?? []));
}

/** Each module is placed from its own program's Home alone, so the map does not grow with the number of programs. */
export function composeMap(context: AtlasContext): AtlasMap {
  const { graph, modules, programHomes } = context;
  const edgeOf = importEdgeFinder(context);
  const linksFrom = groupBy(modules.links, ({ from }) => from);
  const placed = modules.files.map(({ language }, node): MapModule => {
    const having = (certain: boolean) => linksFrom.get(node)?.filter((link) => link.imported?.certain === certain);
    const [certain, possible] = [having(true) ?? [], having(false) ?? []];
    return {
      language,
      imports: certain.map(({ to }) => to),
      mayImport: possible.map(({ to }) => to),
      lines: [...certain, ...possible].map((link) => edgeOf(link)?.line ?? 0),
      places: [],
    };
  });

  const distancesFrom = distanceFinder(graph, modules);
  const handlers = handlersOf(context);
  const cards = programHomes.flatMap(({ homes, modules: paths }) => {
    const own = new Set(paths.flatMap((path) => modules.nodeOf(path) ?? []));
    return homes.flatMap((home) => {
      const places = placesWithin(
        own,
        distancesFrom(
          home,
          handlers.filter((node) => own.has(node)),
        ),
      );
      for (const node of own) placed[node]?.places.push(places.get(node) ?? null);
      return cardsOf(context, home, own, places);
    });
  });
  return { modules: placed, cards, matrices: matricesOf(context, edgeOf) };
}
