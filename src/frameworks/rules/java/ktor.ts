import { Limit } from "../../../model/limits.ts";
import type { Code, Site, SourceFile, TracedValues } from "../../../model/linked.ts";
import { type Detection, type Node, placeOf } from "../../detections.ts";
import { app, group, route } from "../../emit/http.ts";
import { request } from "../../emit/requests.ts";
import { arg, calledName, codeOf, handler, originsOf, type Pick } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import { type Emit, type Framework, isFrom, namesOf } from "../../rule.ts";
import { edited, HOLE, joined, plain, type Text } from "../../text.ts";
import { annotationsOf } from "../shared/annotations.ts";
import { perProgram } from "../shared/memos.ts";
import { productFiles } from "../shared/searches.ts";
import { callsAround, isFunction } from "./picks.ts";

const from = "io.ktor";
const VERBS = "get post put patch delete head options";
const HANDLERS = `${VERBS} webSocket webSocketRaw sse handle`;

const RESOURCES = new Limit(12, "Ktor resources inside each other");

const isRouteType = (type: TracedValues): boolean =>
  type.some(({ paths }) => paths.some((path) => /^io\.ktor\.[\w.]*\bRout(e|ing)\(\)$/.test(path)));

/** A function that adds routes to the one that it is given, mostly as its receiver. */
const isRouter = ({ kind, parameters }: Code): boolean =>
  (kind === "function" || kind === "method") && parameters.some(({ type }) => isRouteType(type));

const isRoot = (site: Site): boolean =>
  isFrom(site.paths, from) &&
  (site.name === "routing" ||
    (site.name === "install" && /^Routing(Root)?$/.test(site.args[0]?.[0]?.writtenAs.at(-1) ?? "")));

const isGroup = (site: Site): boolean => /^(route|method|resource)$/.test(site.name) && isFrom(site.paths, from);

const routersByName = perProgram((program) => {
  const files = productFiles(program, "java").filter(({ imports }) => isFrom(imports, from));
  const routers = files.flatMap(({ symbols }) => symbols.filter(isRouter));
  return { routers, names: new Set(routers.map(({ name }) => name)) };
});

/** An extension is called through a stand-in, which has its name and its file. */
const routersCalledAt = (site: Site): Code[] =>
  codeOf(site.callee).flatMap((callee) =>
    routersByName(site.file.program).routers.filter((each) =>
      callee.id ? each === callee : each.name === callee.name && each.file.path === callee.file.path,
    ),
  );

/** The route that a call adds to. None for a call in a handler, or outside any routing. */
const parentOf: Pick<Node[]> = (site) => {
  const made = originsOf(site.receiver).filter((each) => isRoot(each) || isGroup(each));
  if (made.length > 0) return made.map(({ inside }) => inside);
  for (const around of callsAround(site)) {
    if (isRoot(around) || isGroup(around) || routersCalledAt(around).length > 0) return [around.inside];
    if (namesOf(HANDLERS).includes(around.name)) return [];
  }
  return site.owner && isRouter(site.owner) ? [site.owner] : [];
};

const isOnRoute = (site: Site): boolean =>
  (site.receiver.length === 0 ||
    isRouteType(site.receiver) ||
    site.receiverName === undefined ||
    originsOf(site.receiver).some((each) => isRoot(each) || isGroup(each))) &&
  parentOf(site).length > 0;

/** A resource's path follows that of the resource among its fields. */
function resourcePath(type: Code | undefined, depth = 0): Text[] | undefined {
  const [mark] = type ? annotationsOf(type, "Resource Location", from) : [];
  if (!type || !mark || RESOURCES.isPassedBy(depth)) return undefined;
  const outer = codeOf(type.fields.flatMap((field) => field.type))
    .filter((each) => each !== type)
    .map((each) => resourcePath(each, depth + 1));
  return joined([outer.find(Boolean) ?? [plain("")], textsOf(arg(0, "path")(mark))], "/");
}

const pathOf: Pick<Text[]> = (site) => {
  const resource = resourcePath(codeOf(site.typeArguments[0] ?? [])[0]);
  const given = arg(0, "path")(site);
  if (resource || given.length === 0 || isFunction(given) || site.name === "method") return resource ?? [plain("")];
  if (originsOf(given).some(({ name }) => /^(Regex|toRegex)$/.test(name))) return [plain(HOLE)];
  // `{rest...}` takes all that follows.
  return textsOf(given).map((text) => edited(text, (path) => path.replace(/\{(\w*)\.\.\.\}/g, "*$1")));
};

/** `handle` serves the method of the nearest group that names one. */
const methodOf: Pick<TracedValues | string> = (site) => {
  if (site.name !== "handle") return namesOf(VERBS).includes(site.name) ? site.name : "GET";
  const given = [...callsAround(site)]
    .filter(isGroup)
    .map((each) => arg(each.name === "method" ? 0 : 1, "method")(each));
  return given.find((term) => term.length > 0 && !isFunction(term)) ?? [];
};

/** What a function of the project's puts before the routes in the lambda that it is given. */
function prefixOfWrapper(site: Site, wrapper: Code): Text[] {
  const groups = wrapper.sites.filter((each) => isGroup(each) && pathOf(each).some(({ value }) => value !== ""));
  if (groups.length !== 1) return [plain(groups.length === 0 ? "" : HOLE)];
  const seen = groups[0]?.fromCallersOf(wrapper).find(({ blame }) => blame.key === site.key);
  return seen ? pathOf(seen) : [plain(HOLE)];
}

function mountsIn(file: SourceFile): Detection[] {
  return file.program.sitesNamed(file, routersByName(file.program).names).flatMap((site): Detection[] => {
    const [children, parents, at] = [routersCalledAt(site), parentOf(site), placeOf(site)];
    const [wrapper] = isFunction(site.args.at(-1)) ? children : [];
    return [
      ...(children.length > 0 && parents.length > 0 ? [{ is: "mount", children, parents, at } as const] : []),
      ...(wrapper
        ? [
            {
              is: "router",
              kind: "group",
              node: site.inside,
              parents,
              prefix: prefixOfWrapper(site, wrapper),
              at,
            } as const,
          ]
        : []),
    ];
  });
}

const root: Emit<Site> = (site, program) => app()(site, program).map((each) => ({ ...each, node: site.inside }));

export const ktor: Framework = {
  id: "ktor",
  label: "Ktor",
  docs: "https://ktor.io/docs/server-routing.html",
  uses: [from],
  rules: [
    { id: "app", call: "routing install", from, where: isRoot, emit: root },
    { id: "router", symbol: isRouter, emit: (node) => [{ is: "router", kind: "router", node }] },
    {
      id: "group",
      call: "route method resource",
      from,
      emit: group({ prefix: pathOf, parent: parentOf, inside: true }),
    },
    { id: "mount", file: /\.kts?$/, emit: mountsIn },
    {
      id: "route",
      call: HANDLERS,
      from,
      where: (site) => isFunction(site.args.at(-1)) && isOnRoute(site),
      emit: route({ method: methodOf, path: pathOf, handler: handler(arg(-1)), on: parentOf }),
    },
  ],
};

export const ktorClient: Framework = {
  id: "ktor-client",
  label: "Ktor",
  docs: "https://ktor.io/docs/client-requests.html",
  uses: [`${from}.client`],
  rules: [
    {
      id: "request",
      call: VERBS,
      from: `${from}.client`,
      on: /\.HttpClient\(\)(\.config\(\))?\.\w+$/,
      where: (site) => arg(0, "urlString")(site).length > 0 && !isFunction(site.args[0]),
      inTests: true,
      emit: request({ method: calledName, url: arg(0, "urlString") }),
    },
  ],
};
