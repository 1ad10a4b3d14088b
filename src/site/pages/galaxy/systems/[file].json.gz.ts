import type { APIRoute } from "astro";
import { atlas } from "../../../data/atlas.ts";
import { gzippedJson } from "../../../data/gzipped.ts";
import { filesOf, itemsIn } from "../../../galaxy/publish.ts";

export const getStaticPaths = () => filesOf(atlas.galaxy?.systems);

export const GET: APIRoute = ({ params }) => gzippedJson(itemsIn(atlas.galaxy?.systems, params.file));
