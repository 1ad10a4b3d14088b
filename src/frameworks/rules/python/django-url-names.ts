import { append, unique } from "../../../model/collections.ts";
import { RoutineLimit } from "../../../model/limits.ts";
import type { Code, LinkedProgram, Site, SourceFile } from "../../../model/linked.ts";
import { type Detection, keyOf, type Node } from "../../detections.ts";
import { arg, codeOf, fileNode, handlersOf, originsOf } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import { type Emit, isFrom, matches, type Rule } from "../../rule.ts";
import { isWhole } from "../../text.ts";
import { eachCall } from "../shared/conventions.ts";
import { perProgram } from "../shared/memos.ts";
import { eachName, namingRoutes } from "../shared/templates.ts";
import { INCLUDE, includedBy, listOf, PATTERN } from "./django-urls.ts";
import { calleePathsOf } from "./dotted-names.ts";
import { callsIn, PYTHON_FILE } from "./picks.ts";
import { TEMPLATE_FILE } from "./templates.ts";
import { asViewCall } from "./views.ts";

const REGISTRY = "django url";
const INCLUSIONS = new RoutineLimit(8, "nested inclusions of URL patterns", "some route names are unresolved");

interface Inclusion {
  /** The instance's namespace and the application's. A name may be spelt with either. */
  namespaces: string[];
  parents: Node[];
}

const appNameOf = (node: Node, program: LinkedProgram): string | undefined => {
  const file = typeof node === "string" ? program.file(node.slice(String(fileNode("")).length)) : undefined;
  return file && stringOf(file.exported("app_name"));
};

const inclusionsOf = perProgram((program) => {
  const inclusions = new Map<object | string, Inclusion[]>();
  for (const site of callsIn(program, INCLUDE)) {
    const pattern = site.argumentOf;
    const parents = pattern && matches(pattern, PATTERN) ? listOf(pattern, program) : [fileNode(site.file.path)];
    const paired = arg(0, "arg")(site).map(({ items }) => (items?.length === 2 ? stringOf(items[1]) : undefined));
    for (const child of includedBy(site, program)) {
      const namespaces = [stringOf(arg(1, "namespace")(site)), ...paired, appNameOf(child, program)];
      append(inclusions, keyOf(child), { namespaces: namespaces.filter((each) => each !== undefined), parents });
    }
  }
  return inclusions;
});

/** What comes before the names in a list of patterns, such as `shop:`. */
function prefixesOf(node: Node, program: LinkedProgram, depth = 0): string[] {
  const own = appNameOf(node, program);
  const inclusions = INCLUSIONS.reach(depth, inclusionsOf(program).get(keyOf(node)) ?? []);
  if (inclusions.length === 0) return own ? [`${own}:`, ""] : [""];
  return unique(
    inclusions.flatMap(({ namespaces, parents }) => {
      const outer = parents.length > 0 ? parents.flatMap((each) => prefixesOf(each, program, depth + 1)) : [""];
      return namespaces.length > 0 ? outer.flatMap((start) => namespaces.map((each) => `${start}${each}:`)) : outer;
    }),
  );
}

/** Registers a name under every namespace of the lists that it stands in. */
export function namedUrl(name: string, target: Code | SourceFile, lists: Node[], program: LinkedProgram): Detection[] {
  const prefixes = lists.length > 0 ? unique(lists.flatMap((list) => prefixesOf(list, program))) : [""];
  return prefixes.map((prefix) => ({ is: "registration", registry: REGISTRY, name: prefix + name, target }));
}

/** A name stands for its view, or for the file of its pattern where the view is not the project's. */
const register: Emit<Site> = (matched, program) =>
  matched.turns().flatMap((site) => {
    const [name, view] = [stringOf(arg(3, "name")(site)), arg(1, "view")(site)];
    if (!name || originsOf(view).some((made) => matches(made, INCLUDE))) return [];
    const made = asViewCall(view);
    const target = (made ? codeOf(made.receiver)[0] : handlersOf(view)[0]?.code) ?? site.file;
    const isAdmin = isFrom(site.owner?.parent?.outsideBases ?? [], "django.contrib.admin");
    return namedUrl(isAdmin ? `admin:${name}` : name, target, isAdmin ? [] : listOf(site, program), program);
  });

/** The names of the patterns that come with Django. */
const isDjangos = (name: string): boolean =>
  /^(admin|django-admindocs)[:-]|^(log(in|out)|password_(change|reset)\w*|set_language)$/.test(name);

const orDjangos = (link: Detection): Detection =>
  link.is === "link" && "registry" in link.to && isDjangos(link.to.name) ? { ...link, optional: true } : link;

/** `redirect` takes an address or a model as well as a name. */
const reverse: Emit<Site> = (site) =>
  textsOf(isFrom(calleePathsOf(site), ["django", "rest_framework.reverse"]) ? arg(0, "viewname", "to")(site) : [])
    .filter((text) => isWhole(text) && /^[^/?#]+$/.test(text.value))
    .map(({ value: name, fallbacks }) => {
      const optional = !site.name.startsWith("reverse");
      return orDjangos({
        is: "link",
        kind: "reference",
        by: site,
        to: { registry: REGISTRY, name },
        optional,
        fallbacks,
      });
    });

export const urlNameRules: Rule[] = [
  { id: "named-route", ...PATTERN, emit: register },
  {
    id: "named-route",
    file: PYTHON_FILE,
    inTests: true,
    emit: eachCall("reverse reverse_lazy redirect resolve_url", reverse),
  },
  {
    id: "named-route",
    file: TEMPLATE_FILE,
    emit: eachName((written, file) =>
      written.name === "url" && /^(tag|function)$/.test(written.kind)
        ? namingRoutes(file, written, REGISTRY).map(orDjangos)
        : [],
    ),
  },
];
