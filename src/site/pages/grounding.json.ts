import { FALLBACKS, groundingOfEdge } from "../../model/grounding.ts";
import { RULES } from "../../model/rules.ts";
import type { Explanations } from "../browser/why.ts";
import { SOURCES, TIER_MEANINGS } from "../services/words.ts";

const ofRules = Object.entries(RULES).map(([rule, meaning]) => [
  groundingOfEdge({ certainty: "possible", rule }).evidence.extractors[0],
  meaning,
]);

export const GET = () =>
  Response.json({
    ...TIER_MEANINGS,
    ...FALLBACKS,
    ...Object.fromEntries([...ofRules, ...Object.entries(SOURCES).map(([source, { meaning }]) => [source, meaning])]),
  } satisfies Explanations);
