import type { AtlasContext } from "../shared/context.ts";
import { checkFinder } from "./checks.ts";
import { chartIdioms } from "./idioms.ts";
import type { Learning } from "./schema.ts";
import { tourPlanner } from "./tour.ts";

export function composeLearning(context: AtlasContext): Learning {
  const { chart, idiomsOf } = chartIdioms(context);
  const checksOf = checkFinder(context);
  const tourFrom = tourPlanner(context);
  return {
    tours: context.programHomes.flatMap(({ homes, modules }) => homes.map((home) => tourFrom(home, modules))),
    lessons: context.modules.files.map((file) => ({
      file: file.path,
      hash: file.hash,
      idioms: idiomsOf(file),
      checks: checksOf(file),
    })),
    chart,
  };
}
