import { atlas, componentOf } from "../data/atlas.ts";
import type { SearchSettings } from "../search/find.ts";
import { shardCountFor } from "../search/format.ts";

export const GET = () =>
  Response.json({
    shardCount: shardCountFor(atlas.modules.length),
    languages: atlas.overview.languages.map(({ id, label }) => ({ id, label })),
    components: atlas.overview.components.map((id) => ({ id, label: componentOf(id).name })),
  } satisfies SearchSettings);
