import type { AtlasMap } from "../../model/map.ts";
import type { Part } from "./part.ts";

export const map: Part<AtlasMap> = { write: () => {}, read: () => undefined };
