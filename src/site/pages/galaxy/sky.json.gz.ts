import { atlas } from "../../data/atlas.ts";
import { gzippedJson } from "../../data/gzipped.ts";
import { lineHref } from "../../data/source-links.ts";
import { skyDataOf } from "../../galaxy/publish.ts";

export const GET = () => gzippedJson(atlas.galaxy ? skyDataOf(atlas, atlas.galaxy, lineHref) : null);
