import type { APIRoute } from "astro";
import { slugOf } from "../../../../model/ids.ts";
import { atlas, moduleWithSource } from "../../../data/atlas.ts";
import { detailsOf } from "../../../details/collect.ts";
import { packed } from "../../../details/pack.ts";

export const getStaticPaths = () =>
  atlas.modules.map((path) => ({ params: { module: slugOf(path) }, props: { path } }));

export const GET: APIRoute<{ path: string }> = ({ props }) => {
  const { module, source } = moduleWithSource(props.path);
  return new Response(packed(detailsOf(module, source)));
};
