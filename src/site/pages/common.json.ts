import type { Common } from "../browser/common.ts";
import { filterHtml } from "../components/filter-html.ts";
import { COMPONENT_LINKS } from "../layouts/navigation.ts";

export const GET = () => Response.json({ components: COMPONENT_LINKS, filter: filterHtml().markup } satisfies Common);
