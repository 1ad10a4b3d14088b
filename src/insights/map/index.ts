import type { AtlasMap } from "../../model/map.ts";
import type { AtlasContext } from "../context.ts";

export const composeMap = (_: AtlasContext): AtlasMap => ({});
