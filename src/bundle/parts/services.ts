import type { ServiceMap } from "../../model/service-map.ts";
import type { Part } from "./part.ts";

export const services: Part<ServiceMap> = { write: () => {}, read: () => undefined };
