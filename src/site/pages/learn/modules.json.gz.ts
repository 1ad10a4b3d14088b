import { gzippedJson } from "../../data/gzipped.ts";
import { parts } from "../../learn/parts.ts";

export const GET = (): Response => gzippedJson(parts.map(({ modules }) => modules));
