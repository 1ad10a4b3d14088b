import type { APIRoute } from "astro";
import { atlas, briefOf } from "../../../data/atlas.ts";
import { gzippedJson } from "../../../data/gzipped.ts";
import { filesOf, itemsIn } from "../../../galaxy/publish.ts";
import type { StarNote } from "../../../galaxy/sky-data.ts";
import { journeysTo } from "../../../journeys/data.ts";

export const getStaticPaths = () => filesOf(atlas.galaxy?.stars);

const noteOn = (path: string): StarNote => ({
  summary: briefOf(path).summary,
  journeys: journeysTo(path).fromHome.map((journey) => ({ ...journey, tests: [] })),
});

export const GET: APIRoute = ({ params }) =>
  gzippedJson(itemsIn(atlas.galaxy?.stars, params.file).map(({ path }) => noteOn(path)));
