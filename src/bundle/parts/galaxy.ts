import type { Galaxy } from "../../model/galaxy.ts";
import type { Part } from "./part.ts";

export const galaxy: Part<Galaxy> = { write: () => {}, read: () => undefined };
