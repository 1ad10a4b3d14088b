import { memoize, unique } from "../../model/collections.ts";
import { segmentsOf, sharedSegments } from "../../model/http.ts";
import type { LinkedProgram } from "../../model/linked.ts";
import { extensionOf } from "../../model/paths.ts";
import type { Drafts } from "./drafts.ts";
import { type Endpoint, lacksPrefix } from "./endpoints.ts";

/** Languages that servers are written in, and whose routes no rule reads. */
const UNREAD_SERVER_CODE = /\.(scala|groovy|clj|ex|erl|cc|cpp|swift|dart|fs|vb|hs|lua|pl)$/;

/** A route that takes all below a path, or whose own prefix is unknown, may be the one that serves another. */
function mayServe(route: Endpoint, path: string): boolean {
  const start = /^(.*)\{\*\}$/.exec(route.path)?.[1];
  if (start !== undefined && segmentsOf(start).length > 0) return path.startsWith(start);
  return lacksPrefix(route) && (sharedSegments(route.path, path, false) ?? 0) > 0;
}

/** Tells whether a route for a path could be in a service's code without having been found. */
export function missedRouteTest(
  program: LinkedProgram,
  routes: Endpoint[],
  { homes, looseEnds }: Drafts,
): (home: string, path: string) => boolean {
  const routesOf = memoize((home: string) => routes.filter((route) => route.home.id === home));
  const isPartlyRead = memoize((home: string): boolean => {
    const extensions = unique(routesOf(home).flatMap(({ route }) => (route ? extensionOf(route.at.file) : [])));
    const isUnread = (path: string): boolean => {
      if (UNREAD_SERVER_CODE.test(path)) return true;
      if (!extensions.includes(extensionOf(path)) || /[.-]min\.js$/.test(path)) return false;
      const file = program.file(path);
      return !file || (!file.test && file.unreadLines.length > 0);
    };
    return (
      looseEnds.some(({ kind, file }) => kind === "route" && homes.of(file).id === home) ||
      program.tree.paths.some((path) => isUnread(path) && homes.of(path).id === home)
    );
  });
  return (home, path) => isPartlyRead(home) || routesOf(home).some((route) => mayServe(route, path));
}
