import type { APIRoute } from "astro";
import { atlas } from "../../../data/atlas.ts";
import { filesOf, itemsIn } from "../../../galaxy/publish.ts";

export const getStaticPaths = () => filesOf(atlas.galaxy?.systems);

export const GET: APIRoute = ({ params }) => Response.json(itemsIn(atlas.galaxy?.systems, params.file));
