import type { Fallback } from "../../../model/grounding.ts";
import { Limit } from "../../../model/limits.ts";
import type { TracedValues } from "../../../model/linked.ts";
import { pluralize, singularize } from "../../names.ts";
import { isTrue } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import { edited, HOLE, joined, plain, type Text, type Textual } from "../../text.ts";
import { entryOf, wordsOf } from "../shared/conventions.ts";

export type Options = (name: string) => TracedValues;

export interface RailsResource {
  path: Textual;
  /** What `member` adds to the path. A singular resource has none. */
  param?: string;
  /** What comes before the resources that are nested in it. */
  nestedParam?: string;
  /** What the names of its routes call one of it, and all of it. */
  memberName: string;
  collectionName: string;
}

/** All that the blocks around a route have said. */
export interface RailsScope {
  path: Text[];
  /** Where the members of shallow resources stand. */
  shallowPath: Text[];
  shallow: boolean;
  /** What the names of its routes start with, and those of the members of shallow resources. */
  names: string[];
  shallowNames: string[];
  module: string;
  controller?: string;
  resource?: RailsResource;
  level?: "resource" | "nested" | "member" | "collection" | "new";
  /** The options that a route takes unless it has its own. */
  defaults: Options;
  /** What `with_options` gives to every call. */
  shared: Options;
  fallbacks: Fallback[];
}

export const ROOT_SCOPE: RailsScope = {
  path: [plain("")],
  shallowPath: [plain("")],
  shallow: false,
  names: [],
  shallowNames: [],
  module: "",
  defaults: () => [],
  shared: () => [],
  fallbacks: [],
};

export function below(path: Text[], step: Textual): Text[] {
  const steps = textsOf(step);
  return steps.length > 0
    ? joined([path, steps], "/").map((text) => edited(text, (value) => value.replace(/\/+/g, "/")))
    : path;
}

/** A name that is given but not known must lead to no class. */
export const nameIn = (term: TracedValues): string | undefined =>
  term.length > 0 ? (stringOf(term) ?? HOLE) : undefined;

export const orElse =
  (first: Options, second: Options): Options =>
  (name) => {
    const given = first(name);
    return given.length > 0 ? given : second(name);
  };

const INHERITED = /^(to|action|via|only|except|path_names|format)$/;

export function scoped(outer: RailsScope, options: Options, given: Textual = options("path")): RailsScope {
  const path = textsOf(given).map((text) => (text.value === HOLE ? plain("", "unknown-prefix") : text));
  const [module, shallowPath] = [nameIn(options("module")), options("shallow_path")];
  const name = nameIn(options("as")) ?? "";
  const shallowName = nameIn(options("shallow_prefix")) ?? (outer.level === "nested" ? "" : name);
  return {
    ...outer,
    names: [...outer.names, name],
    shallowNames: [...outer.shallowNames, shallowName],
    path: below(outer.path, path),
    shallowPath: below(
      outer.shallowPath,
      shallowPath.length > 0 ? shallowPath : outer.level === "nested" ? undefined : path,
    ),
    shallow: options("shallow").length > 0 ? isTrue(options("shallow")) : outer.shallow,
    module: [outer.module, module].filter(Boolean).join("/"),
    controller: nameIn(options("controller")) ?? outer.controller,
    defaults: orElse((name) => (INHERITED.test(name) ? options(name) : []), outer.defaults),
  };
}

/** The segment for an action, which `path_names` may replace. */
export function segmentFor({ defaults }: RailsScope, action: string): string {
  return stringOf(entryOf(defaults("path_names"), action)) ?? action;
}

/** The scope of one part of the resource that a scope is in. */
export function partOf(scope: RailsScope, level: "nested" | "member" | "collection" | "new"): RailsScope {
  const { resource } = scope;
  if (!resource) return scope;
  const param = level === "member" ? resource.param : level === "nested" ? resource.nestedParam : undefined;
  const [start, names] = param && scope.shallow ? [scope.shallowPath, scope.shallowNames] : [scope.path, scope.names];
  return {
    ...scope,
    level,
    path: below(below(start, resource.path), level === "new" ? segmentFor(scope, "new") : param && `:${param}`),
    names: level === "nested" ? [...names, resource.memberName] : names,
  };
}

/** What stands directly in a resource's block is nested in it. */
export const nested = (scope: RailsScope): RailsScope => (scope.level === "resource" ? partOf(scope, "nested") : scope);

export function resourceScope(outer: RailsScope, name: string, isPlural: boolean, options: Options): RailsScope {
  const scope = scoped(nested(outer), (key) => (/^(path|controller|only|except|as)$/.test(key) ? [] : options(key)));
  const param = nameIn(options("param")) ?? "id";
  const called = nameIn(options("as")) ?? name;
  const singular = isPlural ? singularize(called) : called;
  return {
    ...scope,
    level: "resource",
    controller: nameIn(options("controller")) ?? (isPlural ? name : pluralize(name)),
    resource: {
      path: options("path").length > 0 ? options("path") : name,
      memberName: singular,
      collectionName: isPlural && singular === called ? `${called}_index` : called,
      ...(isPlural && { param, nestedParam: `${singular}_${param}` }),
    },
  };
}

/** In a part of a resource these add nothing to a route's path or name. */
export const isStandardAction = ({ resource, level }: RailsScope, action: string): boolean =>
  !!resource && level !== "nested" && /^(index|create|new|show|update|destroy)$/.test(action);

/** The name that a route is given by `as`, or else takes from its action or a plain path. */
export function routeName(scope: RailsScope, action: string, as?: string): string | undefined {
  const { names, resource, level } = scope;
  const isPlain = /^[\w/-]+$/.test(action);
  if (resource && as === undefined && !isPlain) return undefined;
  const own = as ?? (isPlain && !isStandardAction(scope, action) ? action : "");
  const words = {
    nested: [...names, own],
    resource: [...names, resource?.collectionName, own],
    collection: [own, ...names, resource?.collectionName],
    new: [own, "new", ...names, resource?.memberName],
    member: [own, ...names, resource?.memberName],
  }[level ?? "nested"];
  const name = words
    .flatMap((word) => word?.split(/[/-]/))
    .filter(Boolean)
    .join("_");
  return /^[a-z_]\w*$/i.test(name) ? name : undefined;
}

const ACTIONS = [
  { action: "index", methods: ["GET"], level: "collection" },
  { action: "create", methods: ["POST"], level: "collection" },
  { action: "new", methods: ["GET"], level: "new" },
  { action: "edit", methods: ["GET"], level: "member" },
  { action: "show", methods: ["GET"], level: "member" },
  { action: "update", methods: ["PATCH", "PUT"], level: "member" },
  { action: "destroy", methods: ["DELETE"], level: "member" },
] as const;

/** The actions that a resource is given routes for. An application that is only an API has no forms. */
export function actionsOf(scope: RailsScope, own: Options, isApi: boolean): (typeof ACTIONS)[number][] {
  const options = own("only").length + own("except").length > 0 ? own : scope.defaults;
  const [only, except] = [options("only"), options("except")];
  // With a list that cannot be read, any action might be one that is left out.
  if (except.some((each) => !each.items && stringOf([each]) === undefined)) return [];
  return ACTIONS.filter(({ action }) => {
    if (wordsOf(except).includes(action) || (action === "index" && !scope.resource?.param)) return false;
    return only.length > 0 ? wordsOf(only).includes(action) : !(isApi && /^(new|edit)$/.test(action));
  });
}

const VARIANTS = new Limit(8, "variants of a Rails path with optional parts");

/** A path with and without each of its optional parts. An optional format, which nearly every route takes, is left out. */
export function variantsOf(path: Text): Text[] {
  const found = new Set<string>();
  const pending = [path.value.replaceAll("(.:format)", "")];
  for (const value of pending) {
    const [optional, inner = ""] = /\(([^()]*)\)/.exec(value) ?? [];
    if (!optional) found.add(value.replace(/[:*]([a-zA-Z_]\w*)/g, "{$1}"));
    else if (pending.length >= VARIANTS.most * 8) VARIANTS.report();
    else
      pending.push(
        value.replace(optional, ""),
        value.replace(optional, () => inner),
      );
  }
  return VARIANTS.cut([...found]).map((value) => edited(path, () => value));
}
