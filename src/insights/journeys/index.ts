import type { Journeys } from "../../model/journeys.ts";
import type { AtlasContext } from "../context.ts";

export const composeJourneys = (_: AtlasContext): Journeys => ({});
