import { atlas, briefOf } from "../../data/atlas.ts";
import { gzippedJson } from "../../data/gzipped.ts";
import type { PlacedModule } from "../../map/browser/selection.ts";
import { mapOf, shortNameOf } from "../../map/data.ts";

export const GET = () =>
  gzippedJson(
    (atlas.map?.modules ?? []).map((module, node): PlacedModule => {
      const path = atlas.modules[node] ?? "";
      return { ...module, path, home: mapOf.get(path) ?? 0, name: shortNameOf(path), summary: briefOf(path).summary };
    }),
  );
