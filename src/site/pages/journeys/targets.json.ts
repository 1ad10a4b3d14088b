import { unique } from "../../../model/collections.ts";
import { atlas } from "../../data/atlas.ts";

export const GET = () => Response.json(unique(atlas.journeys?.index.map(({ target }) => target.id) ?? []));
