import { parts } from "../../learn/parts.ts";

export const GET = (): Response => Response.json(parts.map(({ modules }) => modules));
