import { unique } from "../../../model/collections.ts";
import type { Code, Site, SourceFile, WrittenName } from "../../../model/linked.ts";
import type { Detection } from "../../detections.ts";
import { arg, codeOf, originsOf } from "../../picks.ts";
import { stringOf, textsOf } from "../../read-text.ts";
import { type Emit, namesOf, type Rule } from "../../rule.ts";
import { isWhole } from "../../text.ts";
import { eachName, namingRoutes, using } from "../shared/templates.ts";
import { registeredBy } from "./django-tags.ts";
import { TEMPLATE_FILE } from "./templates.ts";
import { asViewCall } from "./views.ts";

// What Flask and Starlette give their Jinja templates: filters, functions, tests, and routes by name.

const ENDPOINTS = "python endpoint";
const FLASK = ["flask", "quart"];
const STARLETTE = ["fastapi", "starlette"];
const KINDS: Record<string, string> = { filter: "filter", global: "function", test: "test" };

const REGISTERING = Object.keys(KINDS).flatMap((kind) =>
  ["", "app_", "add_", "add_app_"].map((start) => `${start}template_${kind}`),
);

const offer: Emit<Site> = (site) => {
  const found = registeredBy(site);
  return found ? [{ is: "registration", registry: `jinja ${KINDS[site.name.replace(/.*_/, "")]}`, ...found }] : [];
};

/** `env.filters.update(name=function)`, or with a dictionary. */
const update: Emit<Site> = (site) => {
  const kind = KINDS[/\.(\w+)s\.update$/.exec(site.paths[0] ?? "")?.[1] ?? ""];
  const entries = [
    ...site.args.flat().flatMap(({ entries }) => entries ?? []),
    ...site.optionNames.map((name) => [name, site.option(name)] as const),
  ];
  return entries.flatMap(([name, value]) =>
    codeOf(value).map((target) => ({ is: "registration", registry: `jinja ${kind}`, name, target })),
  );
};

const calling = (written: WrittenName, file: SourceFile): Detection[] =>
  Object.values(KINDS).includes(written.kind)
    ? [using(file, written, "call", { registry: `jinja ${written.kind}`, name: written.name }, { optional: true })]
    : [];

const blueprintOf = (site: Site): string | undefined =>
  originsOf(site.receiver)
    .map((made) => (made.name === "Blueprint" ? stringOf(arg(0, "name")(made)) : undefined))
    .find(Boolean);

const ROUTES = "route api_route get post put patch delete add_url_rule";

const isRoute = (site: Site): boolean => site.decorates !== undefined || site.name === "add_url_rule";

function namedViewOf(site: Site): { own?: string; target?: Code } {
  const view = arg(2, "view_func")(site);
  const made = asViewCall(view);
  const [target] = site.decorates ? [site.decorates] : codeOf(made?.receiver ?? view);
  const given =
    site.name === "add_url_rule" ? arg(1, "endpoint")(site) : [...site.option("endpoint"), ...site.option("name")];
  const own = stringOf(given) ?? (made ? stringOf(arg(0, "name")(made)) : target?.name);
  return { own, target };
}

/** A blueprint's view is `shop.cart`, and from within the blueprint `.cart`. */
const endpoint: Emit<Site> = (site) => {
  const { own, target } = namedViewOf(site);
  const blueprint = blueprintOf(site);
  const names = blueprint ? [`${blueprint}.${own}`, `.${own}`] : [own ?? ""];
  return target && own ? names.map((name) => ({ is: "registration", registry: ENDPOINTS, name, target })) : [];
};

const isBuiltIn = (name: string): boolean => /(^|\.)static$/.test(name);

/** `router.url_path_for` searches that router alone. A view that it only includes is left to be found by its name. */
function viewOnReceiver(site: Site, name: string): Code | undefined {
  const [router, ...others] = site.name === "url_path_for" ? originsOf(site.receiver) : [];
  if (!router || others.length > 0) return undefined;
  return unique([router.file, site.file])
    .flatMap((file) => file.program.sitesNamed(file, new Set(namesOf(ROUTES))))
    .filter((route) => isRoute(route) && originsOf(route.receiver).some(({ key }) => key === router.key))
    .map(namedViewOf)
    .find(({ own }) => own === name)?.target;
}

const urlFor: Emit<Site> = (site) => {
  const here = site.owner?.decorators.map(blueprintOf).find(Boolean);
  return textsOf(arg(0, "endpoint", "name")(site))
    .filter((text) => isWhole(text) && !isBuiltIn(text.value))
    .map(({ value, fallbacks }) => {
      const name = here && value.startsWith(".") ? here + value : value;
      const target = viewOnReceiver(site, name);
      const to = target ? { target } : { registry: ENDPOINTS, name };
      return { is: "link", kind: "reference", by: site, to, name, fallbacks };
    });
};

const namingEndpoint = (written: WrittenName, file: SourceFile): Detection[] =>
  written.name === "url_for" && !written.texts?.some(isBuiltIn) ? namingRoutes(file, written, ENDPOINTS) : [];

const from = [...FLASK, ...STARLETTE];

export const jinjaRules: Rule[] = [
  { id: "template-filter", call: REGISTERING.join(" "), from: FLASK, emit: offer },
  {
    id: "template-filter",
    call: "update",
    from: [...from, "jinja2"],
    on: /\.(filters|globals|tests)\.update$/,
    emit: update,
  },
  { id: "template-filter", file: TEMPLATE_FILE, emit: eachName(calling) },
  { id: "named-route", call: ROUTES, from, where: isRoute, emit: endpoint },
  { id: "named-route", call: "url_for url_path_for", from, inTests: true, emit: urlFor },
  { id: "named-route", file: TEMPLATE_FILE, emit: eachName(namingEndpoint) },
];
