import type { APIRoute } from "astro";
import { slugOf } from "../../../../model/ids.ts";
import { atlas, moduleWithSource } from "../../../data/atlas.ts";
import { gzippedJson } from "../../../data/gzipped.ts";
import { detailsOf } from "../../../details/collect.ts";

export const getStaticPaths = () =>
  atlas.modules.map((path) => ({ params: { module: slugOf(path) }, props: { path } }));

export const GET: APIRoute<{ path: string }> = ({ props }) => {
  const { module, source } = moduleWithSource(props.path);
  return gzippedJson(detailsOf(module, source));
};
