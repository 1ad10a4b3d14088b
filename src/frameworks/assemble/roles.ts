import { by, groupBy } from "../../model/collections.ts";
import type { Role } from "../../model/services.ts";
import { ofKind, type SavedActor, type SavedDetection } from "../saved-detections.ts";
import type { Endpoint } from "./endpoints.ts";

function roleOf(
  role: Role["role"],
  { id, file, code, isPartlyRead }: SavedActor,
  { at, rule }: SavedDetection,
  label?: string,
): Role[] {
  if (isPartlyRead) return [];
  // A decorator's evidence runs down to the name that it stands on.
  const isAbove = code && file === at.file && code.startLine <= at.line && at.line <= code.line;
  return [{ role, target: id, targetFile: file, rule, ...at, endLine: isAbove ? code.line : at.line, label }];
}

/** Every role once, by its first detection. */
export function rolesOf(detections: SavedDetection[], endpoints: Endpoint[]): Role[] {
  const served = groupBy(endpoints, ({ route }) => route);
  const routes = ofKind(detections, "route").flatMap((route) => {
    const labels = served.get(route)?.map(({ method, path }) => `${method} ${path}`) ?? [undefined];
    return route.handlers.flatMap(({ code }) => labels.flatMap((label) => roleOf("route", code, route, label)));
  });
  const others = ofKind(detections, "role").flatMap((each) => roleOf(each.role, each.target, each, each.label));
  const sorted = [...routes, ...others].sort(
    by(
      (role) => role.file,
      (role) => role.line,
      (role) => role.role,
      (role) => role.target,
      (role) => role.label ?? "",
      (role) => role.rule,
    ),
  );
  return [...groupBy(sorted, ({ role, target, label }) => `${role} ${target} ${label}`).values()].map(
    ([first]) => first as Role,
  );
}
