import type { Code, LinkedProgram } from "../../../model/linked.ts";
import { folderOf, isInside, joinPath } from "../../../model/paths.ts";
import type { Place } from "../../../model/services.ts";
import type { Detection } from "../../detections.ts";
import { fileNode } from "../../picks.ts";
import { documentsOf } from "../../readers/document.ts";
import { parseYaml } from "../../readers/yaml.ts";
import type { Document, Emit } from "../../rule.ts";
import { HOLE, plain, type Text } from "../../text.ts";
import { nearest } from "../shared/conventions.ts";
import { symbolsByKey } from "../shared/searches.ts";
import { namedRoute } from "./named-routes.ts";
import { classNamed, methodOf } from "./syntax.ts";

export const ROUTING_FILE =
  /^(?!(.*\/)?(vendor|[Tt]ests?)\/)(.*\/)?config\/(.*\/)?(routes|routing)(_(?!test)\w+|\/(?!test\/).*)?\.ya?ml$/;

type Mapping = Record<string, unknown>;

const isMapping = (value: unknown): value is Mapping =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** One, a list, or one for each locale. */
const stringsIn = (value: unknown): string[] =>
  (isMapping(value) ? Object.values(value) : [value].flat()).filter((each) => typeof each === "string");

/** `%name%` is a parameter of the container. */
const pathsIn = (value: unknown): Text[] => stringsIn(value).map((path) => plain(path.replace(/%[^%\s]+%/g, HOLE)));

/** `App\Blog::show`, or a class that is invoked. */
export function actionNamed(name: string, from: string, program: LinkedProgram): Code | undefined {
  const [owner = "", action = "__invoke"] = name.split("::");
  return methodOf(classNamed(program, owner, from), action);
}

function route(name: string, entry: Mapping, at: Place, program: LinkedProgram): Detection[] {
  const [named = ""] = stringsIn(
    entry.controller ?? (isMapping(entry.defaults) ? entry.defaults._controller : undefined),
  );
  const code = actionNamed(named, at.file, program);
  const methods = stringsIn(entry.methods).flatMap((each) => each.toUpperCase().split("|"));
  const routes = pathsIn(entry.path).map(
    (path): Detection => ({
      is: "route",
      methods: methods.length > 0 ? methods : ["ANY"],
      path,
      handlers: code ? [{ code }] : [],
      on: [fileNode(at.file)],
      keepsSlash: true,
      at,
    }),
  );
  return [...routes, ...namedRoute("symfony route", name, code, at)];
}

const classesByShortName = symbolsByKey("PHP classes by short name", "php", ({ symbols }) =>
  symbols.filter(({ kind }) => kind === "class").map((code) => [code.name, code]),
);

/** The files that an import names: one, a folder's, or a bundle's. */
export function filesIn(resource: string, from: string, program: LinkedProgram): string[] {
  const [, bundle, rest = resource] = /^@(\w+)\/(.*)/.exec(resource) ?? [];
  const classes = bundle ? classesByShortName(program, bundle) : [];
  const anchor = bundle ? nearest(classes, ({ file }) => file.path, from)?.file.path : from;
  if (anchor === undefined) return [];
  const [fixed = "", ...wild] = rest.split("*");
  const target = joinPath(folderOf(anchor), wild.length > 0 ? folderOf(fixed) : fixed);
  const isNamed = (path: string): boolean =>
    path === target || (isInside(path, target) && path.endsWith(wild.at(-1) ?? ".php"));
  return program.tree.paths.filter(isNamed);
}

function imported(entry: Mapping, at: Place, program: LinkedProgram): Detection[] {
  const [resource] = stringsIn(isMapping(entry.resource) ? entry.resource.path : entry.resource);
  if (resource === undefined) return [];
  const root = at.file.replace(/(^|\/)config\/.*/, "");
  // This one stands for every controller of the application.
  const files =
    resource === "routing.controllers"
      ? program.tree.paths.filter((path) => isInside(path, joinPath(root, "src")))
      : filesIn(resource, at.file, program);
  const excluded = new Set(stringsIn(entry.exclude).flatMap((each) => filesIn(each, at.file, program)));
  const children = files.filter((path) => !excluded.has(path)).map(fileNode);
  return [{ is: "mount", children, parents: [fileNode(at.file)], prefix: pathsIn(entry.prefix), at }];
}

export const yamlRoutes: Emit<Document> = ({ path, text }, program) =>
  parseYaml(path, text, documentsOf(program)).flatMap(({ data, at }) => {
    const read = (entries: unknown, ...above: string[]): Detection[] =>
      Object.entries(isMapping(entries) ? entries : {}).flatMap(([name, entry]) => {
        if (!isMapping(entry) || name === "when@test") return [];
        if (name.startsWith("when@") && above.length === 0) return read(entry, name);
        const place = at(...above, name);
        return entry.resource ? imported(entry, place, program) : route(name, entry, place, program);
      });
    return read(data);
  });
