import { withCommit } from "../../model/surface.ts";
import { atlas } from "../data/atlas.ts";

export const GET = () => Response.json(atlas.surface ? withCommit(atlas.surface, atlas.manifest) : null);
