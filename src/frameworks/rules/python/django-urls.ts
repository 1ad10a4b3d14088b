import type { Code, LinkedProgram, Site, SourceFile, TracedValues } from "../../../model/linked.ts";
import { type Detection, keyOf, type Node } from "../../detections.ts";
import { mount, route } from "../../emit/http.ts";
import { arg, codeOf, fileNode, nodesOf, originsOf } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import { type CallMatch, type Emit, isFrom, matches, type Rule } from "../../rule.ts";
import { edited, type Text } from "../../text.ts";
import { perProgram } from "../shared/memos.ts";
import { pathOfPattern } from "./django-paths.ts";
import { answersOfView } from "./django-views.ts";
import { callsIn, moduleNamed, PYTHON_FILE } from "./picks.ts";

const from = ["django.urls", "django.conf.urls"];
export const INCLUDE: CallMatch = { call: "include", from };
export const PATTERN: CallMatch = { call: "path re_path url", from };

const listNode = (list: Code): Node => (list.name === "urlpatterns" ? fileNode(list.file.path) : list);

/** The modules, lists, functions and routers that `include` is given. A list that is written there is the call's. */
export function includedBy(site: Site, program: LinkedProgram): Node[] {
  const read = (term: TracedValues): Node[] =>
    term.flatMap((each): Node | Node[] => {
      const name = stringOf([each]);
      const module = name && moduleNamed(name, site.file, program);
      if (name) return module ? fileNode(module.path) : [];
      if (each.module !== undefined || each.paths.some((path) => path.endsWith(".urls"))) return nodesOf([each]);
      // `(patterns, app_name)`.
      const [first = [], second] = each.items ?? [];
      if (each.items?.length === 2 && stringOf(second)) return read(first);
      return each.constant ? listNode(each.constant) : codeOf(each.calls[0]?.callee ?? []);
    });
  return [site, ...read(arg(0, "arg")(site))];
}

const included = perProgram(
  (program: LinkedProgram) =>
    new Set(callsIn(program, INCLUDE).flatMap((site) => includedBy(site, program).map(keyOf))),
);

export const isIncluded = (node: Node, program: LinkedProgram): boolean => included(program).has(keyOf(node));

/** The list that a pattern stands in. One that nothing includes is taken to be part of its file's `urlpatterns`. */
export function listOf(site: Site, program: LinkedProgram): Node[] {
  const around = site.argumentOf;
  if (around && matches(around, INCLUDE)) return [around];
  const list = around?.receiver.find(({ constant }) => constant)?.constant ?? site.owner;
  if (list && isIncluded(list, program)) return [list];
  // Of a function whose result nothing includes, the prefix is not known.
  return list && /^(function|method|property)$/.test(list.kind) ? [] : [fileNode(site.file.path)];
}

/** `i18n_patterns` puts a language's code first, unless the default language is to go without. */
function languagePrefix({ argumentOf: around }: Site): string {
  if (!around || !matches(around, { call: "i18n_patterns", from })) return "";
  return around.option("prefix_default_language").some(({ literal }) => literal === false) ? "" : "{language}/";
}

const pathOf = (site: Site): Text[] =>
  textsOf(arg(0, "route", "regex")(site)).map((text) =>
    edited(text, (value) => languagePrefix(site) + (site.name === "path" ? value : pathOfPattern(value))),
  );

const pattern: Emit<Site> = (site, program) => {
  // The admin puts these under paths of its own making.
  if (isFrom(site.owner?.parent?.outsideBases ?? [], "django.contrib.admin")) return [];
  const view = arg(1, "view")(site);
  const on = (): Node[] => listOf(site, program);
  const includes = originsOf(view).filter((made) => matches(made, INCLUDE));
  if (includes.length > 0)
    return mount({ child: () => includes.flatMap((each) => includedBy(each, program)), prefix: pathOf, parent: on })(
      site,
      program,
    );
  // `admin.site.urls` and its like are whole lists of patterns, and no view.
  if (view.some(({ paths, items }) => items || paths.some((path) => /[._]urls(\(\))?$/.test(path)))) return [];
  return answersOfView(view).flatMap(({ methods, handlers, schemas = [] }) =>
    route({
      method: () => methods,
      path: pathOf,
      handler: () => handlers,
      on,
      keepsSlash: true,
      schemas: () => schemas,
    })(site, program),
  );
};

export const hasPatterns = (file: SourceFile): boolean => file.symbols.some(({ name }) => name === "urlpatterns");

function rootConfiguration(setting: Code, program: LinkedProgram): Detection[] {
  return textsOf(setting.file.exported(setting.name)).flatMap(({ value }): Detection | [] => {
    const root = moduleNamed(value, setting.file, program);
    return root ? { is: "router", kind: "app", node: fileNode(root.path) } : [];
  });
}

export const urlRules: Rule[] = [
  { id: "app", symbol: ({ name }) => name === "ROOT_URLCONF", emit: rootConfiguration },
  {
    id: "router",
    file: PYTHON_FILE,
    emit: (file) =>
      isFrom(file.imports, [...from, "rest_framework"])
        ? [{ is: "router", kind: "router", node: fileNode(file.path) }]
        : [],
  },
  { id: "route", ...PATTERN, emit: pattern },
];
