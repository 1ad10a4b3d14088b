import type { Site } from "../../../model/linked.ts";
import { route } from "../../emit/http.ts";
import { decorated, type TextPick } from "../../picks.ts";
import type { Emit } from "../../rule.ts";

/** A function with a route's attribute is a service of its own, to be mounted by its name. */
export const attributeRoute =
  (method: TextPick, path: TextPick): Emit<Site> =>
  (site, program) => {
    const node = site.decorates;
    if (!node) return [];
    const emit = route({ method, path, handler: decorated, on: () => [node] });
    return [{ is: "router", kind: "router", node }, ...emit(site, program)];
  };
