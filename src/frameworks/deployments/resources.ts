import { groupBy } from "../../model/collections.ts";
import type { Project } from "../../model/graph.ts";
import { baseNameOf } from "../../model/paths.ts";
import { ofKind, type SavedDetection } from "../saved-detections.ts";
import type { Deployment } from "./deployment.ts";

/** The class that Aspire generates for a project is named after its file. */
const classNameOf = ({ manifest }: Project): string =>
  baseNameOf(manifest)
    .replace(/\.\w+$/, "")
    .replace(/\W/g, "_");

/** The containers and programs that code declares, as an Aspire host does. */
export function declaredInCode(seen: SavedDetection[], projects: Project[]): Deployment[] {
  const needs = groupBy(ofKind(seen, "dependency"), ({ name }) => name);
  return ofKind(seen, "resource").map(({ name, at, grounding, folder, project, image, product }) => ({
    name,
    at,
    grounding,
    folder: folder ?? projects.find((each) => classNameOf(each) === project)?.folder,
    image,
    product,
    hasPorts: true,
    hostNames: [],
    needs: (needs.get(name) ?? []).map((each) => ({ name: each.needs, at: each.at, declared: true })),
    settings: [],
  }));
}
