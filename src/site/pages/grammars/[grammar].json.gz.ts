import type { APIRoute } from "astro";
import type { BundledLanguage } from "shiki";
import { atlasGrammars, loadGrammar } from "../../colour/grammars.ts";
import { gzippedJson } from "../../data/gzipped.ts";

export const getStaticPaths = () => atlasGrammars.map((grammar) => ({ params: { grammar } }));

export const GET: APIRoute = async ({ params }) => gzippedJson(await loadGrammar(params.grammar as BundledLanguage));
