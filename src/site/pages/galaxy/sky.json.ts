import { atlas } from "../../data/atlas.ts";
import { lineHref } from "../../data/source-links.ts";
import { skyDataOf } from "../../galaxy/publish.ts";

export const GET = () => Response.json(atlas.galaxy ? skyDataOf(atlas, atlas.galaxy, lineHref) : null);
