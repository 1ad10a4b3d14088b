import type { Learning } from "../../model/learn.ts";
import type { AtlasContext } from "../context.ts";

export const composeLearning = (_: AtlasContext): Learning => ({ tours: [] });
