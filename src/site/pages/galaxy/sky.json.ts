import { atlas } from "../../data/atlas.ts";
import { skyDataOf } from "../../galaxy/publish.ts";

export const GET = () => Response.json(atlas.galaxy ? skyDataOf(atlas, atlas.galaxy) : null);
