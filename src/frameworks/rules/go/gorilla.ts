import { memoize } from "../../../model/collections.ts";
import type { Site, SourceFile } from "../../../model/linked.ts";
import { app, group, route } from "../../emit/http.ts";
import { arg, argsFrom, chainOf, itemsOf, originsOf } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import { type Emit, type Framework, matches, namesOf } from "../../rule.ts";
import { edited, joined, plain, type Text } from "../../text.ts";
import { perFile } from "../shared/memos.ts";
import { routersOf, servedBy } from "./handlers.ts";
import { handle } from "./net-http.ts";
import { GORILLA as from } from "./packages.ts";

// A route is built by a chain of calls in any order: `r.Methods("GET").Path("/a").HandlerFunc(f)`.

const HANDLING = "Handle HandleFunc Handler HandlerFunc";
const DECIDING = `${HANDLING} Methods Path PathPrefix`;
const LINKS = `${DECIDING} NewRoute Name Host Headers HeadersRegexp Queries Schemes MatcherFunc BuildVarsFunc Metadata`;

const is = (call: string) => (site: Site) => matches(site, { call, from });

/** The calls that build one route, from the router on. */
function linksOf(last: Site): Site[] {
  const links = [last];
  for (const link of links) {
    const before = originsOf(link.receiver).find(is(LINKS));
    if (before && !links.some(({ key }) => key === before.key)) links.push(before);
  }
  return links.reverse();
}

/** The calls that a later one adds to, and which therefore show only a part of their route. */
const continuedIn = perFile((program) =>
  memoize((file: SourceFile) => {
    const sites = program.sitesNamed(file, new Set(namesOf(DECIDING))).filter(is(DECIDING));
    return new Set(sites.flatMap((site) => linksOf(site).slice(0, -1)).map(({ key }) => key));
  }),
);

function pathOf(last: Site): Text[] {
  const parts = linksOf(last)
    .filter(is("Handle HandleFunc Path PathPrefix"))
    .map((link) => textsOf(arg(0)(link)));
  return joined(parts).map((text) => edited(text, (value) => value.replace(/\/{2,}/g, "/")));
}

const routerOf = (last: Site): ReturnType<typeof routersOf> => routersOf(linksOf(last)[0] as Site);

const handlerCallOf = (last: Site): Site | undefined => linksOf(last).findLast(is(HANDLING));

/** Without a whole path of its own, a route takes every path below it. */
const served = route({
  // A subrouter passes its methods on to its routes.
  method: (site) =>
    chainOf(site)
      .filter(is("Methods"))
      .slice(0, 1)
      .flatMap((link) => itemsOf(argsFrom(0)(link))),
  path: (site) =>
    linksOf(site).some(is("Handle HandleFunc Path"))
      ? pathOf(site)
      : joined([pathOf(site), [plain("*")]], "/").map((text) => edited(text, (value) => value.replace("//", "/"))),
  handler: (site) => [handlerCallOf(site) ?? []].flat().flatMap(servedBy(arg(-1))),
  on: routerOf,
  keepsSlash: true,
});

const built: Emit<Site> = (site, program) => {
  const handling = continuedIn(program)(site.file).has(site.key) ? undefined : handlerCallOf(site);
  return handling ? handle(() => served(site, program))(handling, program) : [];
};

export const gorilla: Framework = {
  id: "gorilla-mux",
  label: "gorilla/mux",
  docs: "https://pkg.go.dev/github.com/gorilla/mux",
  uses: [from],
  rules: [
    { id: "app", call: "NewRouter", from, emit: app() },
    { id: "group", call: "Subrouter", from, emit: group({ prefix: pathOf, parent: routerOf }) },
    { id: "route", call: DECIDING, from, emit: built },
  ],
};
