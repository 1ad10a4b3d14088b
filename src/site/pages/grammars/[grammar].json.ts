import type { APIRoute } from "astro";
import type { BundledLanguage } from "shiki";
import { atlasGrammars, loadGrammar } from "../../colour/grammars.ts";
import { atlas } from "../../data/atlas.ts";

export const getStaticPaths = () =>
  (atlas.manifest.source === "embed" ? atlasGrammars : []).map((grammar) => ({ params: { grammar } }));

export const GET: APIRoute = async ({ params }) => Response.json(await loadGrammar(params.grammar as BundledLanguage));
