import type { ServiceMap } from "../../model/service-map.ts";
import type { AtlasContext } from "../context.ts";

export const composeServiceMap = (_: AtlasContext): ServiceMap => ({});
