import type { AtlasContext } from "../shared/context.ts";
import { cardsOf } from "./cards.ts";
import { distanceFinder, importsOf } from "./distances.ts";
import { matricesOf } from "./matrix.ts";
import type { AtlasMap } from "./schema.ts";

export function composeMap(context: AtlasContext): AtlasMap {
  const { graph, modules, home } = context;
  const imports = importsOf(modules);
  const placesByHome = home.map(distanceFinder(graph, modules, imports));
  return {
    modules: modules.files.map(({ language }, node) => ({
      language,
      imports: [...(imports.certain[node] ?? [])],
      mayImport: [...(imports.possible[node] ?? [])],
      places: placesByHome.map((places) => places[node] ?? null),
    })),
    cards: home.flatMap((file, index) => cardsOf(context, file, placesByHome[index] ?? [])),
    matrices: matricesOf(context),
  };
}
