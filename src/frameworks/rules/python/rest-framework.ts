import type { Code, LinkedProgram, Site } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import { schema } from "../../emit/data.ts";
import { methodsOf, route } from "../../emit/http.ts";
import { arg, codeOf, fileNode, isTrue, memberOf, originsOf } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import { type Emit, type Framework, isFrom } from "../../rule.ts";
import { edited, type Text } from "../../text.ts";
import { isModel } from "./django-apps.ts";
import { pathOfPattern } from "./django-paths.ts";
import { namedUrl } from "./django-url-names.ts";
import { hasPatterns, isIncluded } from "./django-urls.ts";
import { allows, inheritedActions, schemasOfView } from "./django-views.ts";
import { constructions } from "./picks.ts";
import { methodOf } from "./views.ts";

const from = "rest_framework";

interface Action {
  method: string;
  /** It is about one object, whose key is in the path. */
  detail: boolean;
  suffix?: string;
  code: Code;
}

const STANDARD: [name: string, method: string, detail: boolean][] = [
  ["list", "GET", false],
  ["create", "POST", false],
  ["retrieve", "GET", true],
  ["update", "PUT", true],
  ["partial_update", "PATCH", true],
  ["destroy", "DELETE", true],
];

function extraActions(code: Code): Action[] {
  return code.decorators
    .filter(({ name, paths }) => /^(action|detail_route|list_route)$/.test(name) && isFrom(paths, from))
    .flatMap((site) => {
      const methods = methodsOf(arg(0, "methods")(site));
      const detail = site.name === "detail_route" || isTrue(arg(1, "detail")(site));
      const suffix = pathOfPattern(textsOf(site.option("url_path"))[0]?.value ?? code.name);
      return (methods.length > 0 ? methods : ["GET"]).map((method) => ({ method, detail, suffix, code }));
    });
}

function actionsOf(viewset: Code): Action[] {
  const inherited = inheritedActions(viewset.outsideBases);
  const standard = STANDARD.flatMap(([name, method, detail]) => {
    const code = methodOf(viewset, name) ?? (inherited.includes(name) ? viewset : undefined);
    return code ? { method, detail, code } : [];
  });
  const methods = [viewset, ...viewset.ancestors].flatMap(({ members }) => members);
  const extra = methods.filter((code) => methodOf(viewset, code.name) === code).flatMap(extraActions);
  return [...standard, ...extra].filter(({ method }) => allows(viewset, method));
}

const register: Emit<Site> = (site, program) => {
  const slash = memberOf(site.receiver, "trailing_slash").some(({ literal }) => literal === false) ? "" : "/";
  return codeOf(arg(1, "viewset")(site)).flatMap((viewset) => {
    const key = stringOf(viewset.member("lookup_url_kwarg")) ?? stringOf(viewset.member("lookup_field")) ?? "pk";
    return actionsOf(viewset).flatMap(({ method, detail, suffix, code }) => {
      const whole = (prefix: string): string =>
        [pathOfPattern(prefix), detail && `{${key}}`, suffix]
          .filter(Boolean)
          .join("/")
          .replace(/(?<=.)$/, slash);
      const path = (each: Site): Text[] => textsOf(arg(0, "prefix")(each)).map((text) => edited(text, whole));
      const schemas = (): Code[] => schemasOfView(viewset);
      return route({ method, path, handler: () => [{ code }], keepsSlash: true, schemas })(site, program);
    });
  });
};

/** A viewset's routes are named after its `basename`, or else after its model. */
const names: Emit<Site> = (site, program) =>
  codeOf(arg(1, "viewset")(site)).flatMap((viewset) => {
    const [model] = viewset.member("queryset").flatMap(({ holders }) => holders.filter(isModel));
    const base = stringOf(arg(2, "basename")(site)) ?? model?.name.toLowerCase();
    const routers = originsOf(site.receiver).map((made) =>
      isIncluded(made, program) ? made : fileNode(made.file.path),
    );
    const extra = viewset.members.flatMap((code) =>
      code.decorators
        .filter(({ name }) => name === "action")
        .map((action) => [stringOf(action.option("url_name")) ?? code.name.replaceAll("_", "-"), code] as const),
    );
    const all = base ? [["list", viewset] as const, ["detail", viewset] as const, ...extra] : [];
    return all.flatMap(([suffix, target]) => namedUrl(`${base}-${suffix}`, target, routers, program));
  });

/** A router that nothing includes serves through the `urlpatterns` of its file, as in `urlpatterns += router.urls`. */
function made(site: Site, program: LinkedProgram): Detection[] {
  const parents = [fileNode(site.file.path)];
  const isAdded = !isIncluded(site, program) && hasPatterns(site.file);
  return [
    isAdded ? { is: "router", kind: "group", node: site, parents } : { is: "router", kind: "router", node: site },
  ];
}

/** `urlpatterns = router.urls`, for a router from another file. */
function borrowed(patterns: Code): Detection[] {
  const lists = patterns.file.exported(patterns.name).flatMap((each) => each.parts?.flat() ?? each);
  const children = originsOf(lists.filter(({ paths }) => paths.some((path) => /Router(\(\))?\.urls$/.test(path))));
  return [
    {
      is: "mount",
      children: children.filter(({ file }) => file !== patterns.file),
      parents: [fileNode(patterns.file.path)],
    },
  ];
}

export const restFramework: Framework = {
  id: "rest-framework",
  label: "Django REST framework",
  docs: "https://www.django-rest-framework.org/api-guide/routers/",
  uses: [from],
  rules: [
    ...constructions("router", from, "DefaultRouter SimpleRouter", made),
    { id: "mount", symbol: ({ name }) => name === "urlpatterns", emit: borrowed },
    { id: "route", call: "register", from: "rest_framework.routers", emit: register },
    { id: "named-route", call: "register", from: "rest_framework.routers", emit: names },
    {
      id: "schema",
      extends: "rest_framework.serializers",
      where: ({ outsideBases }) => outsideBases.some((path) => path.endsWith("Serializer")),
      emit: schema,
    },
  ],
};
