import type { APIRoute } from "astro";
import type { BundledLanguage } from "shiki";
import { atlasGrammars, loadGrammar } from "../../colour/grammars.ts";

export const getStaticPaths = () => atlasGrammars.map((grammar) => ({ params: { grammar } }));

export const GET: APIRoute = async ({ params }) => Response.json(await loadGrammar(params.grammar as BundledLanguage));
