import type { Galaxy } from "../../model/galaxy.ts";
import type { AtlasContext } from "../context.ts";

export const composeGalaxy = (_: AtlasContext): Galaxy => ({});
