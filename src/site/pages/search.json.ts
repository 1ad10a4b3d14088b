import { DOMAIN_NAMES } from "../../model/categories.ts";
import { sections } from "../data/agents.ts";
import { atlas, componentOf } from "../data/atlas.ts";
import type { SearchSettings } from "../search/load.ts";

const tags = new Set(atlas.agents?.bearings.modules.flatMap((module) => module.tags));

export const GET = () =>
  Response.json({
    languages: atlas.overview.languages.map(({ id, label }) => ({ id, label })),
    components: atlas.overview.components.map((id) => ({ id, label: componentOf(id).name })),
    categories: sections.map(({ category }) => ({ id: category, label: category.replace("_", " ") })),
    tags: DOMAIN_NAMES.filter((id) => tags.has(id)).map((id) => ({ id, label: `#${id}` })),
  } satisfies SearchSettings);
