import type { Journeys } from "../../model/journeys.ts";
import type { Part } from "./part.ts";

export const journeys: Part<Journeys> = { write: () => {}, read: () => undefined };
