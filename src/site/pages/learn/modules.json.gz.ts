import { gzippedJson } from "../../data/gzipped.ts";
import { parts } from "../../learn/data.ts";

export const GET = (): Response => gzippedJson(parts.map(({ modules }) => modules));
